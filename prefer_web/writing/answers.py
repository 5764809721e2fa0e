"""The worker's side of a look-up and of the style hints. Importing this loads the engine."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from paraphrase_engine.corrections.answers import Correction, corrected
from paraphrase_engine.english.sentences import sentence_around
from paraphrase_engine.english.spans import Span, phrase_key, snap_to_words
from paraphrase_engine.phrases.answers import Answer, Level, Marks, Method
from paraphrase_engine.phrases.evidence.glance import glance_at
from paraphrase_engine.phrases.evidence.wording import Wording
from prefer_web.classes.models import Checking
from prefer_web.classes.phrase_lists import entries_of
from prefer_web.library.access import current_library
from prefer_web.library.correctors import quick_corrector
from prefer_web.library.suggesters import current_suggester
from prefer_web.library.word_choice import from_first_language
from prefer_web.writing.mistakes import overlap


def answer_to(
    text: str,
    start: int,
    end: int,
    level: Level,
    checking: Checking,
    protected: Sequence[str],
    settled: list[Correction] | None,
    language: str,
    method: Method,
    lists: Sequence[int],
) -> dict[str, Any]:
    suggester, corrector = current_suggester(entries_of(lists)), quick_corrector()
    reads = method is Method.CONTEXT
    if reads and (english := from_first_language(suggester, text, start, end, language)):
        return asdict(english) | glances(text, english, language) | {"own": None}
    suggest = partial(suggester.suggest, text, start, end, method=method, level=level)
    correction, doubted = settled[0] if settled else None, False
    if settled is None and corrector:
        correction = corrector.at(text, start, end, current_library(), protected=protected)
        open_to_change = checking == Checking.ANSWERS or (
            checking == Checking.MARKS and not correction
        )
        doubted = open_to_change and corrector.doubts(text, start, end)
    if correction is None or checking == Checking.ANSWERS:
        answer = suggest(correction=correction)
    elif checking == Checking.MARKS:
        # Paraphrases of the corrected words would give the answer away, and the others mislead.
        answer = Answer(snap_to_words(text, start, end), (), correction=correction)
    else:
        answer = _without(correction, text, suggest())
    searchable = reads and not (correction and checking == Checking.MARKS)
    extras = {"doubted": doubted, "searchable": searchable}
    return asdict(answer) | extras | glances(text, answer, language)


def glances(text: str, answer: Answer, language: str) -> dict[str, Any]:
    """Of each suggestion, and of the writer's own words unless they are to be corrected."""
    library, own = current_library(), answer.selection
    sentence, others = sentence_around(text, own), tuple(each.text for each in answer.suggestions)

    def glance(words: str, span: Span, original: str) -> dict[str, Any]:
        before, after = text[sentence.start : span.start], text[span.end : sentence.end]
        return asdict(glance_at(library, Wording(words, before, after, original, others), language))

    return {
        "own": None if answer.correction else glance(own.of(text), own, ""),
        "glances": [glance(each.text, each.span, own.of(text)) for each in answer.suggestions],
    }


def _without(correction: Correction, text: str, answer: Answer) -> Answer:
    right = phrase_key(corrected(text, [correction]))
    others = (
        each
        for each in answer.suggestions
        if phrase_key(text[: each.span.start] + each.replacement + text[each.span.end :]) != right
    )
    return replace(answer, suggestions=tuple(others))


def style_hints(text: str, start: int) -> Marks:
    """A hint says that its words are not a mistake, so none lies on a likely one."""
    found, corrector = current_suggester().where_to_look(text, start), quick_corrector()
    if corrector is None:
        return found
    spans = list({sentence_around(text, mark.span) for mark in found.marks})
    checked = corrector.check([span.of(text) for span in spans], current_library())
    mistakes = [each.moved(spans[number].start).span for number, its in checked for each in its]
    sound = (m for m in found.marks if not any(overlap(m.span, each) for each in mistakes))
    return replace(found, marks=tuple(sound))
