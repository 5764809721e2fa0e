"""Phrase look-ups, from a selection in a text to edits that are ready to apply."""

from collections.abc import Iterator
from itertools import islice

from paraphrase_engine.library.lookup import Library
from paraphrase_engine.phrases import paper
from paraphrase_engine.phrases.answers import (
    MAX_SUGGESTIONS,
    Answer,
    Level,
    Marks,
    Method,
    Suggestion,
)
from paraphrase_engine.phrases.edits import edit_for, spelled, with_right_articles
from paraphrase_engine.phrases.marks import find_marks
from paraphrase_engine.phrases.offensive import is_offensive
from paraphrase_engine.phrases.words import FUNCTION_WORDS
from paraphrase_engine.text import Span, phrase_key, sentence_around, snap_to_words, word_spans


class Suggester:
    def __init__(self, library: Library) -> None:
        self.library = library

    def forget(self) -> None:
        """Drop the remembered answers, so that the next look-up is timed in full."""

    def suggest(
        self,
        text: str,
        start: int,
        end: int,
        *,
        method: Method = Method.CONTEXT,
        level: Level = Level.ANY,
    ) -> Answer:
        """`text` is a whole essay, a sentence, or the bare phrase."""
        selection = snap_to_words(text, start, end)
        found = self._suggestions(text, selection, Method(method))
        nearby = None
        if not found:
            spans = islice(_spans_near(text, selection), 12)
            nearby = next((s for s in spans if self._suggestions(text, s, Method(method))), None)
        return Answer(selection, found, nearby, library_only=method == Method.CONTEXT)

    def where_to_look(self, text: str, start: int = 0) -> Marks:
        """Marks from `start` on, for as far as a fraction of a second reaches."""
        return find_marks(text, start, self._strength)

    def _strength(self, key: str) -> float:
        return max(paper.rank(self.library, key, Method.PIVOT).values(), default=0) * 3

    def _suggestions(self, text: str, span: Span, method: Method) -> tuple[Suggestion, ...]:
        method = Method.PRW if method is Method.CONTEXT else method
        found = []
        for key, score in paper.rank(self.library, phrase_key(span.of(text)), method).items():
            if not is_offensive(key) and not self.library.is_blocked(key):
                phrase = spelled(with_right_articles(key, text[span.end :]), span.of(text))
                found.append(Suggestion(phrase, *edit_for(phrase, text, span), score))
        return tuple(found[:MAX_SUGGESTIONS])


def _spans_near(text: str, selection: Span) -> Iterator[Span]:
    """Spans of up to four words that overlap the selection or touch it, the most alike first."""
    sentence = sentence_around(text, selection)
    words = [
        Span(sentence.start + w.start, sentence.start + w.end)
        for w in word_spans(sentence.of(text))
    ]
    chosen = {i for i, word in enumerate(words) if selection.start <= word.start < selection.end}
    ranked = []
    for first in range(max(0, min(chosen) - 2), min(len(words), max(chosen) + 3)):
        for last in range(first, min(len(words), first + 4)):
            span, held = Span(words[first].start, words[last].end), set(range(first, last + 1))
            if span != selection and set(phrase_key(span.of(text)).split()) - FUNCTION_WORDS:
                ranked.append((-len(held & chosen) / len(held | chosen), len(held), span))
    return (span for *_, span in sorted(ranked))
