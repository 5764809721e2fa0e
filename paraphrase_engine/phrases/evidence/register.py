"""Whether wording is informal, neutral or academic."""

from collections.abc import Iterator
from enum import StrEnum
from functools import cache
from importlib.resources import files

from paraphrase_engine.english.inflection import word_family
from paraphrase_engine.english.levels import difficulty
from paraphrase_engine.english.word_classes import PartOfSpeech, is_content
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.library.records import Count, Register
from paraphrase_engine.phrases.evidence.memory import remembered
from paraphrase_engine.phrases.evidence.wording import forms_of

# Everyday and academic sentences with the wording, below which counts say nothing.
ENOUGH_SENTENCES = 10
# How many times as frequent academic wording is in academic text as in everyday text.
ACADEMIC_RATIO = 4
# An easier word is frequent in textbooks for its topic, as "price" is.
_ACADEMIC_FROM = 1.9
_HARDER_FROM = 2.5
_LONGEST_INFORMAL = 6


class Tone(StrEnum):
    """The register of some wording. `Register` is that of a source."""

    INFORMAL = "informal"
    NEUTRAL = "neutral"
    ACADEMIC = "academic"


@cache
def _informal() -> dict[str, str]:
    """Each entry's part of speech, if it is informal in only one."""
    lines = files(__package__).joinpath("informal.txt").read_text(encoding="utf-8").splitlines()
    entries = (e for line in lines if line and not line.startswith("#") for e in line.split(", "))
    return {words: part[:-1] for words, _, part in (entry.partition(" (") for entry in entries)}


def _runs(words: list[str]) -> Iterator[str]:
    """Of neighbouring words, the first in each of its dictionary forms."""
    for first, word in enumerate(words):
        for last in range(first, min(len(words), first + _LONGEST_INFORMAL)):
            yield from (
                " ".join([form, *words[first + 1 : last + 1]]) for form in word_family(word)
            )


def is_informal(key: str, part: PartOfSpeech | None = None) -> bool:
    """Without `part`, a lone word counts if it is informal as any part of speech."""
    listed = _informal()
    parts = {listed[run] for run in _runs(key.split()) if run in listed}
    return "" in parts or part in parts or (bool(parts) and part is None and " " not in key)


@remembered
def counts_of(library: Library, key: str, part: PartOfSpeech | None) -> dict[Register, Count]:
    return library.counts(forms_of(key, part))


def tone_of(library: Library, key: str, part: PartOfSpeech | None = None) -> Tone | None:
    """None where counts do not suffice. A rare phrase goes by its words."""
    if is_informal(key, part):
        return Tone.INFORMAL
    if (tone := _by_counts(library, key, part)) or " " not in key:
        return tone
    tones = {_by_counts(library, word, None) for word in key.split() if is_content(word)}
    if None in tones or not any(each.sentences for each in counts_of(library, key, part).values()):
        return None
    return Tone.ACADEMIC if Tone.ACADEMIC in tones else Tone.NEUTRAL if tones else None


def suits_academic_writing(library: Library, key: str) -> bool:
    """Where counts do not suffice, any harder wording that is not informal does."""
    tone = tone_of(library, key)
    return tone is Tone.ACADEMIC or (tone is None and difficulty(key) >= _HARDER_FROM)


def _by_counts(library: Library, key: str, part: PartOfSpeech | None) -> Tone | None:
    counts = counts_of(library, key, part)
    everyday, academic = counts.get(Register.EVERYDAY), counts.get(Register.ACADEMIC)
    if not (everyday and academic) or everyday.sentences + academic.sentences < ENOUGH_SENTENCES:
        return None
    is_typical = academic.per_million >= ACADEMIC_RATIO * everyday.per_million
    is_easy = " " not in key and difficulty(key) < _ACADEMIC_FROM
    return Tone.ACADEMIC if is_typical and not is_easy else Tone.NEUTRAL
