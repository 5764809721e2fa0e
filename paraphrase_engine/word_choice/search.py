"""Which word goes here? Answers from counts of real sentences, ranked by the writer's own."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import TYPE_CHECKING

from paraphrase_engine.english.inflection import can_be
from paraphrase_engine.english.offensive import is_offensive
from paraphrase_engine.english.sentences import sentence_around
from paraphrase_engine.english.spans import MAX_PHRASE_WORDS, Span, plain, snap_to_words
from paraphrase_engine.english.vocabulary import frequency, is_common_word
from paraphrase_engine.english.word_classes import ARTICLES, PRONOUNS, is_content
from paraphrase_engine.errors import InputError
from paraphrase_engine.library.classroom import awkwardness
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.library.records import Example
from paraphrase_engine.phrases.answers import Suggestion
from paraphrase_engine.phrases.edits import Selection
from paraphrase_engine.phrases.slot import Slot
from paraphrase_engine.word_choice.first_language import edit_for
from paraphrase_engine.word_choice.queries import GAP, Part, options_of, parts_of
from paraphrase_engine.word_choice.tally import Frame, Tally, tally, verb_forms

if TYPE_CHECKING:
    from paraphrase_engine.word_choice.fit import Fit

MOST_ROWS = 10
EXAMPLES_SHOWN = 2
# With fewer sentences than this, a frame says too little, and a narrower one is tried.
ENOUGH_SENTENCES = 5
# Of the first row's count.
RARE = 0.03
_FILLERS_WEIGHED = 40
_REACH = 3
# A small word fills a gap by chance unless it does so this often, and this many times more often
# than it stands anywhere.
_SMALL_WORD_SHARE, _SMALL_WORD_LIFT = 0.1, 6
_BY_COUNT = 0.5
# In nats below the best: a word for a gap that fits worse is not offered.
_MISFIT = 5.0


@dataclass(frozen=True)
class Row:
    # The words in question; "" if the answer is to have none.
    words: str
    # As they were counted, with the words around them.
    phrase: str
    sentences: int
    estimated: bool
    rare: bool
    examples: tuple[Example, ...]
    edit: Suggestion


@dataclass(frozen=True)
class Findings:
    selection: Span
    # The words in question.
    asked: Span
    rows: tuple[Row, ...]
    ranked_by_sentence: bool


def search(
    library: Library, fit: "Fit | None", text: str, start: int, end: int, *, as_gap: bool = False
) -> Findings:
    """The selection is a query; or `as_gap`, words whose place is in question."""
    selection = snap_to_words(text, start, end) if as_gap else Span(start, end)
    before, asked, after = _sides(text, selection, as_gap)
    place = Span(asked[0].span.start, asked[-1].span.end)
    options = options_of(asked)
    slot = _slot(text, place)
    frames = _frames(before, after, selection)
    if frames == [Frame("", "")] and {GAP, ""} & set(options):
        raise InputError("Put a word before or after it, as in: * research")
    sentence = slot.words_before + slot.words_after
    selected = [part for part in (*before, *after) if _overlap(part.span, selection)]
    reader = fit if len(sentence) > min(len(selected), _REACH) else None
    has_gap = GAP in options[0]
    likeliest = reader.likeliest(slot, _FILLERS_WEIGHED) if reader and options == [GAP] else []
    # A short query is answered as it was put, if any sentence can answer it.
    enough = 1 if 0 < len(selected) <= _REACH else ENOUGH_SENTENCES
    frame, tallies = _best_frame(library, frames, options, likeliest[:_REACH], enough)
    if reader:
        tallies = _by_sentence(library, reader, slot, tallies, likeliest, has_gap=has_gap)
    else:
        tallies = _by_count(library, tallies, has_gap=has_gap)
    most = max((each.sentences for each in tallies.values()), default=0)
    # The odd sentence with a rare wording may well be a mistake, so it is not held up.
    rare = {words for words, its in tallies.items() if its.sentences <= RARE * most and not has_gap}
    rows = (
        Row(
            words,
            frame.around(words),
            round(its.sentences),
            its.estimated,
            words in rare,
            () if words in rare else _plainest(library, its.examples),
            _edit(text, place, words, before or after),
        )
        for words, its in tallies.items()
        if not (has_gap and is_offensive(words)) and not library.is_blocked(words)
    )
    shown = tuple(islice(rows, MOST_ROWS if has_gap else None))
    return Findings(selection, place, shown, reader is not None)


def _sides(text: str, selection: Span, as_gap: bool) -> tuple[list[Part], list[Part], list[Part]]:
    """The parts in question, and the words on either side up to a mark of punctuation."""
    parts = parts_of(text, Span(max(0, selection.start - 200), selection.end + 200))
    inside = [n for n, part in enumerate(parts) if _overlap(part.span, selection)]
    places = inside if as_gap else [n for n in inside if parts[n].is_asked]
    if not places:
        raise InputError("Mark the word in question, as in: * research, depend on/of")
    asked = parts[places[0] : places[-1] + 1]
    if len(asked) > MAX_PHRASE_WORDS:
        raise InputError(f"Ask about {MAX_PHRASE_WORDS} words or fewer at a time.")
    if as_gap:
        asked = [Part(selection, (GAP,), is_asked=True)]

    def beside(others: Sequence[Part], edge: int) -> list[Part]:
        def is_joined(part: Part) -> bool:
            between = text[min(edge, part.span.end) : max(edge, part.span.start)]
            return part.is_word and not part.is_asked and "\n" not in between

        return list(takewhile(is_joined, others))

    before = beside(parts[: places[0]][::-1], asked[0].span.start)
    return before, asked, beside(parts[places[-1] + 1 :], asked[-1].span.end)


def _overlap(one: Span, other: Span) -> bool:
    return one.start < other.end and other.start < one.end


def _slot(text: str, place: Span) -> Slot:
    # The "?" of a query would end the sentence.
    standing = text[: place.start] + "word" + text[place.end :]
    sentence = sentence_around(standing, Span(place.start, place.start + 4))
    before, after = standing[sentence.start : place.start], standing[place.start + 4 : sentence.end]
    return Slot(plain(before), "word", plain(after))


def _frames(before: list[Part], after: list[Part], selection: Span) -> list[Frame]:
    """The widest first: what was selected, then up to a content word on both sides, then on one."""

    def frame(left: Sequence[Part], right: Sequence[Part]) -> Frame:
        return Frame(*(" ".join(part.options[0] for part in side) for side in (left[::-1], right)))

    def near(side: list[Part]) -> list[Part]:
        words = [part.options[0] for part in side[:_REACH]]
        if not (contents := [n for n, word in enumerate(words) if is_content(word)]):
            return [] if set(words[:1]) <= PRONOUNS and before and after else side[:1]
        # "a big mistake" says more than "a big".
        n = contents[0]
        goes_on = side is after and n + 1 in contents and can_be(words[n], "adjective")
        return side[: n + 1 + goes_on]

    chosen = [[part for part in side if _overlap(part.span, selection)] for side in (before, after)]
    frames = [frame(*chosen)] if 0 < sum(map(len, chosen)) <= MAX_PHRASE_WORDS else []
    left, right = near(before), near(after)
    frames += [frame(left, right), frame(left, []), frame([], right)]
    useful = [each for each in dict.fromkeys(frames) if each.around("")]
    return useful or [frame(before[:1], after[:1])]


def _best_frame(
    library: Library, frames: list[Frame], options: list[str], expected: list[str], enough: int
) -> tuple[Frame, dict[str, Tally]]:
    tried = {}
    for frame in frames:
        tried[frame] = tallies = tally(library, frame, options)
        has_both_sides = frame.left and frame.right
        least = enough if frame == frames[0] else ENOUGH_SENTENCES if has_both_sides else math.inf
        if _total(tallies) >= least:
            return frame, tallies

    def telling(frame: Frame) -> tuple[float, float]:
        """How far beyond chance the frame has the expected words, and any of its words."""
        total = _total(tried[frame]) + ENOUGH_SENTENCES
        shares = {words: each.sentences / total for words, each in tried[frame].items() if words}
        gains = {words: s * s * math.log(s / _chance(words)) for words, s in shares.items() if s}
        return sum(gains.get(words, 0) for words in expected), sum(gains.values())

    best = max(tried, key=lambda frame: (_total(tried[frame]) > 0, *telling(frame)))
    return best, tried[best]


def _total(tallies: dict[str, Tally]) -> float:
    return sum(each.sentences for each in tallies.values())


def _chance(words: str) -> float:
    """That these are the words at any one place in a text."""
    return 10 ** (max(frequency(words), 2) - 9)


def _commonest(tallies: dict[str, Tally]) -> dict[str, Tally]:
    return dict(sorted(tallies.items(), key=lambda pair: -pair[1].sentences))


def _by_lemma(library: Library, tallies: dict[str, Tally]) -> dict[str, Tally]:
    """Real words only, and a verb's tenses as one."""
    merged: dict[str, Tally] = defaultdict(Tally)
    for words, its in islice(_commonest(tallies).items(), 5 * _FILLERS_WEIGHED):
        if all(map(is_common_word, words.split())):
            merged[(verb_forms(library, words) or [words])[0]].add(its)
    return _commonest(merged)


def _by_count(library: Library, tallies: dict[str, Tally], *, has_gap: bool) -> dict[str, Tally]:
    if not has_gap:
        return _commonest(tallies)
    total, fillers = _total(tallies), _by_lemma(library, tallies)

    def is_telling(words: str) -> bool:
        share = fillers[words].sentences / total
        if any(map(is_content, words.split())) or words in ("do", "have"):
            return share >= 2 * _chance(words)
        is_usual = share >= _SMALL_WORD_SHARE or (share >= 0.02 and frequency(words) < 5.5)
        is_article = words in ARTICLES and share >= 0.4
        return is_article or (is_usual and share >= _SMALL_WORD_LIFT * _chance(words))

    # One sentence may be an accident, where there are many.
    least = 2 if total >= 10 * ENOUGH_SENTENCES else 1
    kept = {w: each for w, each in fillers.items() if each.sentences >= least and is_telling(w)}
    return kept or fillers


def _by_sentence(
    library: Library,
    fit: "Fit",
    slot: Slot,
    tallies: dict[str, Tally],
    likeliest: list[str],
    *,
    has_gap: bool,
) -> dict[str, Tally]:
    if has_gap:
        fillers = _by_lemma(library, tallies)
        likely = [(verb_forms(library, w) or [w])[0] for w in likeliest]
        weighed = [*islice(fillers, _FILLERS_WEIGHED), *(w for w in likely if w in fillers)]
        forms = {words: verb_forms(library, words) or (words,) for words in weighed}
        fits = fit.of(slot, (form for of_one in forms.values() for form in of_one))
        tallies = {max(its, key=fits.__getitem__): fillers[words] for words, its in forms.items()}
    elif "" in tallies:
        fits = {words: fit.of_sentence(slot, words) for words in tallies}
    else:
        fits = fit.of(slot, tallies)
    scores = {
        w: fits[w] + _BY_COUNT * math.log(each.sentences + 0.1) for w, each in tallies.items()
    }
    least = max(scores.values(), default=0) - _MISFIT if has_gap else -math.inf
    ranked = sorted(scores, key=lambda words: -scores[words])
    return {words: tallies[words] for words in ranked if scores[words] >= least}


def _plainest(library: Library, examples: list[Example]) -> tuple[Example, ...]:
    def fit_to_show() -> Iterator[Example]:
        distinct = {each.text: each for each in examples}.values()
        ranked = sorted(distinct, key=lambda each: awkwardness(each.text))
        return (each for each in ranked if library.may_show(each.text))

    return tuple(islice(fit_to_show(), EXAMPLES_SHOWN))


def _edit(text: str, place: Span, words: str, beside: list[Part]) -> Suggestion:
    if not words:
        # The neighbour stands for both, and their space goes.
        kept = beside[0].span
        span = Span(min(kept.start, place.start), max(kept.end, place.end))
        return Suggestion(kept.of(text), span, kept.of(text), 1)
    # A lone "*" is no word to an edit, so a letter stands in for it.
    filled = text[: place.start] + "x" * (place.end - place.start) + text[place.end :]
    return edit_for(Selection(filled, place), words, 1)
