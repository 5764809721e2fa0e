"""Which sentences to show for some wording: short, plain and whole, and in its own sense."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, takewhile
from typing import TYPE_CHECKING

from paraphrase_engine.english.analysis import analyse
from paraphrase_engine.english.inflection import PART_OF_SPEECH, can_be
from paraphrase_engine.english.spans import TOKEN, Span, phrase_key, plain
from paraphrase_engine.english.vocabulary import frequency
from paraphrase_engine.english.word_classes import MODALS, PartOfSpeech, is_content
from paraphrase_engine.library.classroom import awkwardness
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.library.records import Example, Register
from paraphrase_engine.phrases.evidence.senses import Meaning
from paraphrase_engine.phrases.evidence.wording import Wording, forms_of

if TYPE_CHECKING:
    from paraphrase_engine.corrections.detector import Reader

MAX_EXAMPLES = 3
FETCHED, BESIDE_A_NEIGHBOUR, COMPARED = 40, 3, 18
MOST_WORDS = 24
# Cosines between the wording in an example and in the writer's sentence: the least for the first
# example, and how far a later one may fall short of it.
LEAST_LIKENESS, LIKENESS_MARGIN = 0.885, 0.035
# What a point of `_difficulty` costs, as a cosine.
_DIFFICULTY_COST = 0.01
_SAME_SENTENCE = 0.6
_RIVALS: dict[PartOfSpeech | None, PartOfSpeech] = {"noun": "verb", "verb": "noun"}
_FINITE = ("VBZ", "VBD", "VBP")


def choose_examples(
    library: Library,
    wording: Wording,
    meaning: Meaning | None,
    part: PartOfSpeech | None,
    language: str,
    reader: "Reader | None",
) -> tuple[Example, ...]:
    forms = forms_of(wording.key, part)
    general = [_as_sentence(each) for each in library.examples(forms, FETCHED, language)]
    likely = [_as_sentence(each) for each in _likely(library, wording, meaning, forms, language)]

    def easiest(found: list[Example]) -> list[Example]:
        short = (each for each in found if len(each.text.split()) <= MOST_WORDS)
        return sorted(short, key=lambda each: _difficulty(each, wording.key))

    found = list({each.text: each for each in [*easiest(likely), *easiest(general)]}.values())
    # A dictionary's scrap, "a crucial moment", is better than nothing.
    found = list(filter(_is_whole, found)) or found
    fitting = _unlike_each_other(each for each in found if _may_be(part, each))
    if reader and wording.has_sentence and (compared := list(islice(fitting, COMPARED))):
        return tuple(_most_alike(reader, wording, compared)[:MAX_EXAMPLES])
    return tuple(islice(fitting, MAX_EXAMPLES))


def _may_be(part: PartOfSpeech | None, example: Example) -> bool:
    """Tells "a spot" from "to spot". The tagger confuses the other parts of speech too often."""
    word = example.span.of(example.text).lower()
    if part not in _RIVALS or " " in word or not can_be(word, _RIVALS[part]):
        return True
    tags = (each.tag for each in analyse(example.text).words if each.span == example.span)
    return PART_OF_SPEECH.get(next(tags, "")) != _RIVALS[part]


def _likely(
    library: Library, wording: Wording, meaning: Meaning | None, forms: set[str], language: str
) -> Iterator[Example]:
    """Those that are likely to have the sense: WordNet's for it, and any with a neighbour of the
    wording in the writer's sentence."""
    keys = [text.rstrip(".!?") for text in meaning.sense.examples] if meaning else []
    # Looked up again for their citation, and because the library may not show them all.
    found = library.examples([key for key in keys if _place_of(forms, key)], BESIDE_A_NEIGHBOUR)
    left, right = wording.neighbours
    if left:
        found += library.examples([f"{left} {f}" for f in forms], BESIDE_A_NEIGHBOUR, language)
    if right:
        found += library.examples([f"{f} {right}" for f in forms], BESIDE_A_NEIGHBOUR, language)
    for each in found:
        if span := _place_of(forms, each.text, each.span.start):
            yield replace(each, span=span)


def _place_of(forms: set[str], text: str, start: int = 0) -> Span | None:
    choices = "|".join(map(re.escape, sorted(forms, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![\w-])(?:{choices})(?![\w-])", re.IGNORECASE)
    return Span(*match.span()) if (match := pattern.search(text, start)) else None


def _as_sentence(example: Example) -> Example:
    """WordNet writes its sentences with no capital and no full stop."""
    text = example.text
    if example.register != Register.DICTIONARY or not _has_a_clause(text):
        return example
    return replace(example, text=text[0].upper() + text[1:] + "." * text[-1].isalnum())


def _has_a_clause(text: str) -> bool:
    words = analyse(text).words
    main = takewhile(lambda word: word.key not in ("who", "which", "that", "when"), words[1:])
    return len(words) > 3 and any(word.tag in _FINITE or word.key in MODALS for word in main)


def _is_whole(example: Example) -> bool:
    return example.text[0].isupper() and example.text[-1] in ".!?"


def _difficulty(example: Example, key: str) -> float:
    words = phrase_key(example.text).split()
    rare_words = sum(frequency(word) < 4 for word in words if word not in key)
    other_form = example.span.of(example.text).lower() != key
    return 2 * awkwardness(example.text) + rare_words + other_form - 2 * bool(example.translation)


def tokens_in(text: str, span: Span) -> slice:
    """As `Reader` counts them, in the plain text."""
    first = len(TOKEN.findall(plain(text[: span.start])))
    return slice(first, first + len(TOKEN.findall(plain(span.of(text)))))


def likenesses(reader: "Reader", wording: Wording, examples: Sequence[Example]) -> list[float]:
    """A language model's states for a word are the more alike, the closer its senses are."""
    from torch import stack
    from torch.nn.functional import normalize

    places = [wording.in_sentence, *((each.text, each.span) for each in examples)]
    states = reader.states([plain(text) for text, _ in places])
    vectors = stack([s[tokens_in(*at)].mean(0) for s, at in zip(states, places, strict=True)])
    vectors = normalize(vectors.float())
    return (vectors[1:] @ vectors[0]).tolist()


def _most_alike(reader: "Reader", wording: Wording, examples: list[Example]) -> list[Example]:
    scored = list(zip(likenesses(reader, wording, examples), examples, strict=True))
    least = max(LEAST_LIKENESS, max(likeness for likeness, _ in scored) - LIKENESS_MARGIN)
    scored.sort(key=lambda pair: _DIFFICULTY_COST * _difficulty(pair[1], wording.key) - pair[0])
    return [example for likeness, example in scored if likeness >= least]


def _unlike_each_other(examples: Iterable[Example]) -> Iterator[Example]:
    """Tatoeba has many a sentence again with "he" for "she"."""
    seen: list[set[str]] = []
    for example in examples:
        words = set(filter(is_content, phrase_key(example.text).split()))
        if all(len(words & other) <= _SAME_SENTENCE * len(words | other) for other in seen):
            seen.append(words)
            yield example
