"""Gap-fills for a lesson. A learner's own English gets onto a card only when it seems right."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from paraphrase_engine.corrections.answers import Correction, corrected
from paraphrase_engine.english.inflection import parses, same_but_for_inflection
from paraphrase_engine.english.spans import (
    MAX_PHRASE_WORDS,
    Span,
    is_overlong,
    phrase_key,
    word_spans,
)
from paraphrase_engine.english.word_classes import is_content
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.phrases.evidence.lessons import Exercise, Gap, Lesson
from paraphrase_engine.phrases.evidence.soundness import (
    SOUND,
    SOUND_IF_PROOFREAD,
    has_a_sound_gap,
    is_sound,
    sound_part,
)
from paraphrase_engine.phrases.evidence.usage import gather_evidence
from paraphrase_engine.phrases.evidence.wording import Wording, is_english

if TYPE_CHECKING:
    from paraphrase_engine.corrections.corrector import Corrector


@dataclass(frozen=True)
class _Checker:
    corrector: "Corrector"
    library: Library
    lesson: Lesson

    @property
    def bar(self) -> float:
        return SOUND if self.lesson.corrections is None else SOUND_IF_PROOFREAD

    def correction_of(self, words: str) -> str:
        if is_overlong(words) or not 0 < len(words.split()) <= MAX_PHRASE_WORDS:
            return ""
        found = self.corrector.at(
            words, 0, len(words), self.library, protected=self.lesson.protected
        )
        mended = corrected(words, filter(None, [found]))
        return mended if phrase_key(mended) != phrase_key(words) else ""

    def corrections(self, sentence: str) -> list[Correction]:
        if self.lesson.corrections is not None:
            return [Correction.from_dict(each) for each in self.lesson.corrections]
        return self.corrector.check_text(sentence, self.library, protected=self.lesson.protected)


def make_exercise(library: Library, lesson: Lesson, corrector: "Corrector | None") -> Exercise:
    """Without a corrector, only real examples and a teacher's sentences are trusted."""
    checker = _Checker(corrector, library, lesson) if corrector else None
    key, place = phrase_key(lesson.words), locate(lesson.words, lesson.sentence, lesson.start)
    own = Gap(lesson.sentence, place) if place else None
    instead = ""
    if own and not lesson.from_a_teacher:
        own, instead = _proofread(checker, own) if checker else (None, "")
    if checker and not (own or instead):
        instead = checker.correction_of(key)
    is_vouched = lesson.from_a_teacher and bool(lesson.meaning or own)
    advice = instead if lesson.may_correct else ""
    if instead and not (own or is_vouched):
        return Exercise((), True, instead=advice)

    wording = Wording(key, original=lesson.original)
    if place:
        before, after = lesson.sentence[: place.start], lesson.sentence[place.end :]
        wording = Wording(place.of(lesson.sentence), before, after, lesson.original)
    reader = corrector.reader if corrector else None
    evidence = gather_evidence(library, wording, lesson.language, reader)
    # Which small word fits depends on the sentence, so another sentence teaches nothing of it.
    is_telling = is_vouched or any(map(is_content, key.split()))
    examples = evidence.examples if is_telling and not evidence.core else ()
    gaps = [own] if own else []
    real = (Gap(each.text, each.span, each.citation) for each in examples)
    gaps += (each for each in real if not corrector or has_a_sound_gap(corrector, each))
    if not (is_vouched or own or _is_a_real_form(key, gaps)):
        gaps = []
    elif not gaps and lesson.meaning and (is_vouched or (checker and _is_headword(library, key))):
        gaps = [Gap(lesson.words, Span(0, len(lesson.words)))]
    glance = evidence.glance
    gives_away = glance.meaning_of or wording.head[:5] in glance.meaning
    return Exercise(
        tuple(gaps),
        checked=bool(corrector),
        meaning="" if gives_away else glance.meaning,
        translation="" if glance.translations_of else " · ".join(glance.translations),
        synonym=_synonym(checker, own) if checker else "",
        instead=advice,
    )


def _is_a_real_form(key: str, gaps: list[Gap]) -> bool:
    """Examples of "information" say nothing for "informations"."""
    is_attested = any(phrase_key(gap.span.of(gap.text)) == key for gap in gaps)
    is_lemma = any(parse.lemma == key for parse in parses(key))
    return all(map(is_english, key.split())) and (is_attested or is_lemma or not gaps)


def _is_headword(library: Library, key: str) -> bool:
    return bool(library.senses(key))


def locate(words: str, sentence: str, near: int) -> Span | None:
    """Where the words stand, as they are or else in another form."""
    key, spans = phrase_key(words), word_spans(sentence)

    def places() -> Iterator[tuple[bool, int, Span]]:
        for first, last in zip(spans, spans[max(0, len(key.split()) - 1) :], strict=False):
            span = Span(first.start, last.end)
            if same_but_for_inflection(found := phrase_key(span.of(sentence)), key):
                yield found != key, abs(span.start - near), span

    return min(places(), default=(None,))[-1]


def _proofread(checker: _Checker, own: Gap) -> tuple[Gap | None, str]:
    """The gap in the corrected sentence, if that is sound; and what should replace its words."""
    corrections = checker.corrections(own.text)
    text = corrected(own.text, corrections)
    earlier = [each for each in corrections if each.span.end <= own.span.start]
    near = len(corrected(own.text[: own.span.start], earlier))
    touching = [c for c in corrections if c.span.start < own.span.end and c not in earlier]
    start = min([own.span.start, *(each.span.start for each in touching)])
    end = max([own.span.end, *(each.span.end for each in touching)])
    mended = corrected(own.text[start:end], [each.moved(-start) for each in touching])
    if (within := locate(own.span.of(own.text), mended, 0)) is None:
        return None, mended
    instead = (
        within.of(mended)
        if phrase_key(within.of(mended)) != phrase_key(own.span.of(own.text))
        else ""
    )
    if corrections and not checker.lesson.may_correct:
        return None, instead
    offset = near - (own.span.start - start)
    gap = Gap(text, Span(offset + within.start, offset + within.end), corrected=bool(corrections))
    return sound_part(checker.corrector, gap, checker.bar), instead


def _synonym(checker: _Checker, own: Gap | None) -> str:
    """The writer's earlier words, if the sentence is as sound with them."""
    original = checker.lesson.original
    if not own or not original or not all(map(is_english, original.split())):
        return ""
    restored = own.text[: own.span.start] + original + own.text[own.span.end :]
    restored = restored[:1].upper() + restored[1:]
    return original if is_sound(checker.corrector, restored, checker.bar) else ""
