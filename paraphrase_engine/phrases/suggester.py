"""Phrase look-ups, from a selection in a text to edits that are ready to apply."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from itertools import islice
from typing import TYPE_CHECKING

from paraphrase_engine.corrections.answers import Correction
from paraphrase_engine.english.inflection import same_but_for_inflection
from paraphrase_engine.english.sentences import sentence_around
from paraphrase_engine.english.spans import (
    WORD,
    Span,
    contains,
    is_overlong,
    phrase_key,
    snap_to_words,
)
from paraphrase_engine.english.word_classes import FUNCTION_WORDS, MOVABLE_PARTICLES
from paraphrase_engine.errors import InputError
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.phrases.answers import (
    MAX_SUGGESTIONS,
    Answer,
    Level,
    Marks,
    Method,
    Suggestion,
)
from paraphrase_engine.phrases.candidates.gatherer import Gatherer
from paraphrase_engine.phrases.candidates.parts import split_verb
from paraphrase_engine.phrases.candidates.pool import Candidate
from paraphrase_engine.phrases.edits import Selection
from paraphrase_engine.phrases.judge.choice import (
    SURE,
    choose,
    choose_unjudged,
    is_at_level,
    may_show,
)
from paraphrase_engine.phrases.judge.weights import Weights
from paraphrase_engine.phrases.marks import find_marks
from paraphrase_engine.phrases.mended import Mended
from paraphrase_engine.phrases.paper import methods
from paraphrase_engine.phrases.school import school_suggestions
from paraphrase_engine.phrases.signals.context import read_in_sentence, shortlist
from paraphrase_engine.phrases.slot import Slot

if TYPE_CHECKING:
    from paraphrase_engine.phrases.models import Models

_REMEMBERED = 500
_NEARBY_CONSIDERED = 8
_NEARBY_TRIED = 2
_MUTUAL = 0.03
# The chance that people would name its best paraphrase, for a span to be worth a look-up.
_PROMISING = 0.12


class Suggester:
    """Without models, `context` ranks by the library alone. For one thread at a time."""

    def __init__(
        self, library: Library, models: "Models | None" = None, weights: Weights | None = None
    ) -> None:
        self.library, self.models, self.weights = library, models, weights or Weights.load()
        if models and models.gap_filler.width != self.weights.habits.width:
            raise InputError("The weights were fitted to a gap filler of another size.")
        self._in_context = lru_cache(_REMEMBERED)(self._rank_in_context)
        self._strength = lru_cache(20 * _REMEMBERED)(self._best_chance)

    def suggest(
        self,
        text: str,
        start: int,
        end: int,
        *,
        method: Method = Method.CONTEXT,
        level: Level = Level.ANY,
        correction: Correction | None = None,
    ) -> Answer:
        """`text` is a whole essay, a sentence, or the bare phrase.

        With the selection's `correction`, the paraphrases are those of the corrected words. But
        one that only prefers another wording, which the list has too, leads the list instead.
        """
        method, level = Method(method), Level(level)
        selection = snap_to_words(text, start, end)
        mended = Mended(text, selection, correction) if correction else None
        is_plain = mended is None or mended.is_only_a_wording
        found = self._suggestions(text, selection, method, level) if is_plain else ()
        if mended and (same := mended.among(found)):
            found, correction = (same, *(each for each in found if each.text != same.text)), None
        elif mended:
            found = self._after_correction(mended, method, level)
        nearby = None if found or correction else self._nearby(text, selection, method, level)
        library_only = method is Method.CONTEXT and self.models is None
        return Answer(selection, found, nearby, library_only, correction)

    def where_to_look(self, text: str, start: int = 0) -> Marks:
        """Marks from `start` on, for as far as a fraction of a second reaches."""
        return find_marks(text, start, self._strength)

    def forget(self) -> None:
        """Drop what is remembered of earlier look-ups, so that the next one is timed in full."""
        self._in_context.cache_clear()
        self._strength.cache_clear()
        if self.models:
            self.models.gap_filler.forget()

    def _suggestions(
        self, text: str, span: Span, method: Method, level: Level
    ) -> tuple[Suggestion, ...]:
        selection = Selection(text, span)
        if is_overlong(span.of(text)) or selection.crosses_sentences:
            return ()
        if method is not Method.CONTEXT:
            found = self._by_the_paper(selection.without_clitic(), method, level)
            return tuple(islice(self._fit_to_show(text, found), MAX_SUGGESTIONS))
        whole = Selection(text, self._with_split_particle(text, span)).without_clitic()
        schools = [
            suggestion
            for each in dict.fromkeys([whole, selection])
            for suggestion in school_suggestions(self.library, each)
        ]
        ranked = (self._fitted(whole, each) for each in self._in_context(whole.slot, level))
        shown = enumerate(self._fit_to_show(text, [*schools, *ranked]))
        return tuple(each for place, each in shown if place < MAX_SUGGESTIONS or each.from_school)

    def _after_correction(
        self, mended: Mended, method: Method, level: Level
    ) -> tuple[Suggestion, ...]:
        try:
            span = snap_to_words(mended.text, mended.phrase.start, mended.phrase.end)
        except InputError:  # The correction has made the phrase too long.
            return ()
        found = map(mended.for_the_typed_text, self._suggestions(mended.text, span, method, level))
        return tuple(self._fit_to_show(mended.typed, found))

    def _by_the_paper(
        self, selection: Selection, method: Method, level: Level
    ) -> Iterator[Suggestion | None]:
        for key, score in methods.rank_in(self.library, selection.slot, method):
            if is_at_level(self.library, key, selection.slot, level):
                yield selection.edit(key, score)

    def _fit_to_show(self, text: str, found: Iterable[Suggestion | None]) -> Iterator[Suggestion]:
        """Two wordings can become one as they are fitted, as "a" and "an" do."""
        seen = set()
        for each in filter(None, found):
            is_new = phrase_key(each.replacement) != phrase_key(each.span.of(text))
            if is_new and each.text.lower() not in seen and may_show(self.library, each.text):
                seen.add(each.text.lower())
                yield each

    def _with_split_particle(self, text: str, span: Span) -> Span:
        """In "pick it up", "pick" cannot be replaced alone."""
        for word in islice(WORD.finditer(text, span.end, span.end + 40), 1, 3):
            whole = Span(span.start, word.end())
            key = phrase_key(whole.of(text))
            if (
                key == whole.of(text).lower()
                and word[0] in MOVABLE_PARTICLES
                and not text.startswith((" of ", " to ", " from "), word.end())
                and split_verb(self.library, key)
            ):
                return whole
        return span

    def _rank_in_context(self, slot: Slot, level: Level) -> list[Candidate]:
        library, models, weights = self.library, self.models, self.weights
        is_wanted = partial(is_at_level, library, slot=slot, level=level)
        ranker = weights.shortlist if models else weights.library
        ranked = ranker.ranked(Gatherer(library, ranker, models, weights.habits).gather(slot))
        if models is None:
            return choose_unjudged(library, slot, (c for c in ranked if is_wanted(c.phrase)))
        best = shortlist(ranked, slot, is_wanted)
        read_in_sentence(models, slot, best)
        return choose(library, slot, weights.judge.judged(slot, best))

    def _fitted(self, selection: Selection, candidate: Candidate) -> Suggestion | None:
        slot = selection.slot
        target = selection if candidate.tail == slot.tail else selection.with_tail()
        suggestion = target.edit(candidate.wording(slot), candidate.chance)
        is_sure = self.models is not None and candidate.chance >= SURE
        return suggestion and replace(suggestion, doubtful=not is_sure)

    def _best_chance(self, key: str) -> float:
        """A quick guess, from the library and without the sentence."""
        # Ranking takes 20 ms, so first look for a paraphrase that also leads back.
        strongest = islice(self.library.paraphrases(key).items(), 4)
        if not any(
            weight > _MUTUAL
            and not same_but_for_inflection(key, other)
            and not (contains(key, other) or contains(other, key))
            and self.library.paraphrases(other).get(key, 0) > _MUTUAL
            for other, weight in strongest
        ):
            return 0
        slot, ranker = Slot("", key, ""), self.weights.library
        found = Gatherer(self.library, None, None, self.weights.habits).gather(slot)
        chosen = choose_unjudged(self.library, slot, ranker.ranked(found))
        return chosen[0].chance if chosen else 0

    def _nearby(self, text: str, selection: Span, method: Method, level: Level) -> Span | None:
        keys = {span: phrase_key(span.of(text)) for span in _spans_near(text, selection)}
        known = (
            span for span, key in keys.items() if " " not in key or self.library.paraphrases(key)
        )
        spans = list(islice(known, _NEARBY_CONSIDERED))
        if method is Method.CONTEXT and self.models:
            spans.sort(key=lambda span: self._strength(keys[span]) < _PROMISING)
            del spans[_NEARBY_TRIED:]
        return next((span for span in spans if self._suggestions(text, span, method, level)), None)


def _spans_near(text: str, selection: Span) -> Iterator[Span]:
    """Spans of up to four words in or near the selection: the most alike, then the nearest."""
    sentence = sentence_around(text, selection)
    words = [Span(*match.span()) for match in WORD.finditer(text, sentence.start, sentence.end)]
    chosen = {
        n
        for n, word in enumerate(words)
        if word.end > selection.start and word.start < selection.end
    }
    overlapping, single = [], []
    for first in range(max(0, min(chosen) - 3), min(len(words), max(chosen) + 4)):
        for last in range(first, min(len(words), first + 4)):
            span, held = Span(words[first].start, words[last].end), set(range(first, last + 1))
            if span == selection or is_overlong(span.of(text)):
                continue
            edges = {phrase_key(words[n].of(text)) for n in (first, last)}
            if edges <= FUNCTION_WORDS:
                continue
            if first == last:
                single.append((min(abs(first - n) for n in chosen), span))
            elif held <= chosen or chosen <= held:
                overlapping.append((-len(held & chosen) / len(held | chosen), span))
    return (span for _, span in [*sorted(overlapping), *sorted(single)])
