"""Some words in the sentence that they are meant for, and the forms in which a library has them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from paraphrase_engine.english.analysis import analyse
from paraphrase_engine.english.inflection import (
    PART_OF_SPEECH,
    lemmas,
    other_forms,
    parses,
    word_parses,
)
from paraphrase_engine.english.spans import Span, phrase_key, plain
from paraphrase_engine.english.vocabulary import frequency, in_dictionary
from paraphrase_engine.english.word_classes import (
    AUXILIARIES,
    CONJUNCTIONS,
    DETERMINERS,
    MODALS,
    POSSESSIVES,
    PRONOUNS,
    PartOfSpeech,
    is_content,
)

# Words on each side that are read with the wording.
REACH = 12
_NO_EDGE = DETERMINERS | CONJUNCTIONS | AUXILIARIES | MODALS | PRONOUNS


@dataclass(frozen=True)
class Wording:
    """`before + words + after` is the sentence. The search box has none."""

    words: str
    before: str = ""
    after: str = ""
    # The writer's words in their place, and what else is offered there, best first. Together they
    # show which sense is meant.
    original: str = ""
    others: tuple[str, ...] = ()

    @cached_property
    def key(self) -> str:
        return phrase_key(self.words)

    @cached_property
    def sides(self) -> tuple[str, str]:
        before, after = plain(self.before).split(" "), plain(self.after).split(" ")
        return " ".join(before[-REACH - 1 :]), " ".join(after[: REACH + 1])

    @property
    def in_sentence(self) -> tuple[str, Span]:
        (before, after), words = self.sides, plain(self.words)
        return before + words + after, Span(len(before), len(before + words))

    @cached_property
    def neighbours(self) -> tuple[str, str]:
        """On each side up to a content word that is close, as "the problem" after "solve"."""
        before, after = (phrase_key(side).split() for side in self.sides)
        return " ".join(_up_to_content(before[::-1])[::-1]), " ".join(_up_to_content(after))

    @property
    def has_sentence(self) -> bool:
        return bool(phrase_key("".join(self.sides)))

    @cached_property
    def part(self) -> PartOfSpeech | None:
        """As the writer's own words have it, so that one tagging serves all that is offered."""
        own, (before, after) = plain(self.original or self.words), self.sides
        if not self.has_sentence or " " in own:
            return None
        tagged = (each for each in analyse(before + own + after).words)
        tag = next((word.tag for word in tagged if word.span.start >= len(before)), "")
        return PART_OF_SPEECH.get(tag)

    @cached_property
    def head(self) -> str:
        """The word that a learner most needs explained: the rarest of those that are new."""
        content = list(filter(is_content, self.key.split()))
        old = {lemma for word in phrase_key(self.original).split() for lemma in lemmas(word)}
        new = [word for word in content if old.isdisjoint(lemmas(word))]
        return min(new or content, key=frequency, default="")

    def cores(self) -> Iterator["Wording"]:
        """Ever shorter parts of a phrase that hold its head."""
        words = self.key.split()
        for length in range(len(words) - 1, 0, -1):
            for first in range(len(words) - length + 1):
                core = words[first : first + length]
                if (
                    self.head in core
                    and _NO_EDGE.isdisjoint([core[0], core[-1]])
                    and core[0] != "to"
                ):
                    before = self.before + "".join(f"{word} " for word in words[:first])
                    after = "".join(f" {word}" for word in words[first + length :]) + self.after
                    yield Wording(" ".join(core), before, after, self.original, self.others)


def _up_to_content(words: list[str]) -> list[str]:
    return next((words[: n + 1] for n, word in enumerate(words[:3]) if is_content(word)), [])


def is_english(word: str) -> bool:
    """Names, foreign words and misspellings are not."""
    return word.isascii() and all(map(_is_listed, word.split("-")))


def _is_listed(word: str) -> bool:
    return in_dictionary(word) or bool(word_parses(word))


def forms_of(key: str, part: PartOfSpeech | None) -> set[str]:
    """A verb in every tense, a noun in both numbers, and "my" also as "her". Without `part`, a
    lone "plays" may be either, so it stays as it is."""
    found = parses(key)
    if part is None:
        parts = {parse.part_of_speech for parse in found}
        part = "verb" if " " in key else parts.pop() if len(parts) == 1 else None
    inflected = (each for each in found if each.part_of_speech == part in ("verb", "noun"))
    forms = {key, *(form for parse in inflected for form in other_forms(parse))}
    if " " in key and (owner := next((w for w in key.split()[:-1] if w in POSSESSIVES), None)):
        return {
            f" {f}".replace(f" {owner} ", f" {other} ")[1:] for f in forms for other in POSSESSIVES
        }
    return forms
