"""A gap-fill as a student sees it, here or in Anki, and the marking of their answer."""

from dataclasses import dataclass
from difflib import SequenceMatcher

from fsrs import Rating

from paraphrase_engine.english.spans import WORD, phrase_key
from prefer_web.practice.exercises import AnyEntry
from prefer_web.practice.models import SavedPhrase
from prefer_web.writing.mistakes import names_of

# The first letter of a shorter word would give it away.
_HINTED_FROM = 4
_NEARLY = 0.8


@dataclass(frozen=True)
class GapFill:
    before: str
    answer: str
    after: str
    # Empty for the student's or the teacher's own sentence.
    citation: str
    corrected: bool
    meaning: str
    translation: str
    # The student's earlier words, if they were right too.
    synonym: str
    # The kinds of mistake that the answer mended.
    mended: str

    @classmethod
    def of(cls, entry: AnyEntry, turn: int = 0) -> "GapFill":
        """The entry's gaps take turns, so that the words are learnt and not one sentence."""
        exercise = entry.exercise or {}
        gap = exercise["gaps"][turn % len(exercise["gaps"])]
        text, start, end = gap["text"], gap["span"]["start"], gap["span"]["end"]
        is_own = isinstance(entry, SavedPhrase) and not gap["citation"]
        return cls(
            text[:start],
            text[start:end],
            text[end:],
            gap["citation"],
            gap["corrected"],
            "" if entry.meaning else exercise["meaning"],
            entry.meaning or exercise["translation"],
            exercise["synonym"],
            names_of(entry.mistakes) if is_own and isinstance(entry, SavedPhrase) else "",
        )

    @property
    def sentence(self) -> str:
        return self.before + self.answer + self.after

    @property
    def hint(self) -> str:
        def blank(word: str) -> str:
            return word[: len(word) >= _HINTED_FROM].ljust(len(word), "_")

        return WORD.sub(lambda word: blank(word[0]), self.answer)

    def rating(self, typed: str) -> Rating:
        """A slip of spelling or ending is Hard, unless that is the very mistake to unlearn."""
        given, wanted = phrase_key(typed), phrase_key(self.answer)
        if given == wanted:
            return Rating.Good
        pairs = list(zip(given.split(), wanted.split(), strict=False))
        is_near = len(given.split()) == len(wanted.split()) and all(
            SequenceMatcher(None, one, other).ratio() >= _NEARLY for one, other in pairs
        )
        return Rating.Hard if is_near and not self.mended else Rating.Again
