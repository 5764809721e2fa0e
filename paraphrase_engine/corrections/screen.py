"""Edits that are never offered, however sure a model is."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from paraphrase_engine.corrections.candidates import GRAMMAR_WORDS
from paraphrase_engine.corrections.edits import Edit, Source
from paraphrase_engine.corrections.spelling import (
    are_variants,
    in_full,
    is_word,
    lacks_its_apostrophe,
    look_alike,
    spelling_distance,
)
from paraphrase_engine.english.articles import article_for
from paraphrase_engine.english.negation import negations
from paraphrase_engine.english.numerals import numerals
from paraphrase_engine.english.offensive import is_offensive
from paraphrase_engine.english.spans import TOKEN, WORD, Span, split_clitic
from paraphrase_engine.english.verbatim import verbatim_spans
from paraphrase_engine.english.vocabulary import frequency
from paraphrase_engine.english.word_classes import ARTICLES, PERSONS, POSSESSIVES, is_content
from paraphrase_engine.library.lookup import Library

# More words than this, on either side, are another way to say it, and not a correction.
MOST_WORDS = 3
MOST_MOVED = 5
_NEGATIVE_PREFIXES = ("un", "in", "im", "il", "ir", "dis", "non", "non-")
MOST_CHARACTERS, MOST_TOKENS = 2000, 300
_PLAINLY_ENGLISH, _LEAST_ENGLISH, _FEWEST_TO_TELL = 4.6, 0.35, 5
# An unknown word that opens a sentence is taken for a name if it is as common as this.
_KNOWN_NAME = 2.9
# Any other is taken for a misspelling only of a word that is as common as this.
_COMMON = 4


def _are_opposites(one: str, other: str) -> bool:
    shorter, longer = sorted((one, other), key=len)
    return is_content(shorter) and longer.removesuffix(shorter) in _NEGATIVE_PREFIXES


def _persons(words: Iterable[str]) -> set[str]:
    return {PERSONS[host] for word in words if (host := split_clitic(word)[0]) in PERSONS}


def is_checkable(source: Source) -> bool:
    """Whether it is English, and short enough to be a sentence."""
    if len(source.text) > MOST_CHARACTERS or len(TOKEN.findall(source.text)) > MOST_TOKENS:
        return False
    words = [word.lower() for word in WORD.findall(source.text) if not word[0].isdigit()]
    # A misspelling is close to an English word, and most foreign words are too: so count those
    # that are common ones, of which a sentence has many however it is spelt.
    english = sum(word.isascii() and frequency(word) > _PLAINLY_ENGLISH for word in words)
    return bool(words) and (len(words) < _FEWEST_TO_TELL or english > _LEAST_ENGLISH * len(words))


@dataclass(frozen=True)
class Screen:
    source: Source
    protected: tuple[str, ...] = ()
    library: Library | None = None

    @cached_property
    def _verbatim(self) -> list[Span]:
        return verbatim_spans(self.source.text, self.protected)

    def is_name(self, place: int) -> bool:
        """A capital at the start of a sentence does not make "Becaus" a name."""
        token = self.source.tokens[place]
        if lacks_its_apostrophe(token.key) and self.source.opens(place):
            return False
        if not (token.is_name and self.source.opens(place) and token.text.istitle()):
            return token.is_name
        if any(each.is_name for each in self.source.tokens[place + 1 : place + 2]):
            return True
        return is_word(token.key) or frequency(token.key) >= _KNOWN_NAME

    def may_touch(self, first: int, stop: int) -> bool:
        span = self.source.span(first, stop)
        if any(each.start < span.end and span.start < each.end for each in self._verbatim):
            return False
        if first == stop:
            return not (0 < first < len(self.source.tokens)) or not (
                self.is_name(first - 1) and self.is_name(first)
            )
        tokens = self.source.tokens[first:stop]
        is_plain = all(t.text.isascii() and not any(map(str.isdigit, t.text)) for t in tokens)
        return is_plain and not any(map(self.is_name, range(first, stop)))

    def allows(self, edit: Edit) -> bool:
        if not self.may_touch(edit.first, edit.stop):
            return False
        written = [token.text for token in self.source.tokens[edit.first : edit.stop]]
        marks = [each for each in (*written, *edit.new) if not WORD.match(each)]
        if marks:
            # Of punctuation, only a comma that comes or goes after a word.
            is_alone = [*written, *edit.new] == [","] and bool(self.source.key(edit.stop))
            before = self.source.key(edit.first - 1)
            is_in_a_phrase = edit.inserts and before in ARTICLES | (POSSESSIVES - {"her", "his"})
            return is_alone and before[-1:].isalnum() and not is_in_a_phrase
        old, new = [each.lower() for each in written], [each.lower() for each in edit.new]
        if {*old, *new} == {"a", "an"} and len(old + new) == 2:
            following = self.source.tokens[edit.stop : edit.stop + 1]
            return [article_for(each.text) for each in following] == new
        most = MOST_MOVED if sorted(old) == sorted(new) else MOST_WORDS
        return (
            written != list(edit.new)
            and max(len(old), len(new)) <= most
            and all(map(is_word, new))
            and edit.text.isascii()
            and self._has_its_capital(edit)
            and not self._may_be_a_name(edit)
            and not self._adds_or_drops_meaning(edit, old, new)
            and not self._is_style(old, new)
            and self._keeps_the_facts(old, new)
            and not self._is_unwelcome(edit)
        )

    def _may_be_a_name(self, edit: Edit) -> bool:
        if not any(token.is_name for token in self.source.tokens[edit.first : edit.stop]):
            return False
        old, new = self.source.old(edit).lower(), edit.text.lower()
        most = max(len(old) // 3, lacks_its_apostrophe(old))
        return spelling_distance(old, new) > most or frequency(new) < _COMMON

    def _has_its_capital(self, edit: Edit) -> bool:
        if not self.source.opens(edit.first) or not self.source.text[:1].isupper():
            return True
        return (edit.text or self.source.key(edit.stop))[:1].isupper() and not edit.inserts

    def _adds_or_drops_meaning(self, edit: Edit, old: list[str], new: list[str]) -> bool:
        is_repeated = old in ([self.source.key(edit.first - 1)], [self.source.key(edit.stop)])
        lost, gained = set(old) - set(new), set(new) - set(old)
        return not (is_repeated or (lost and gained) or lost | gained <= GRAMMAR_WORDS)

    def _is_style(self, old: list[str], new: list[str]) -> bool:
        if old == new or not all(map(is_word, old)):
            return False
        one, other = (in_full(" ".join(each)) for each in (old, new))
        if one == other or any(are_variants(a, b) for a in old for b in new):
            return True
        # "grey" and "gray", "tyre" and "tire".
        is_respelt = len(old) == 1 == len(new) and old[0][0] == new[0][0] and is_content(old[0])
        return is_respelt and look_alike(old[0], new[0]) and self._are_synonyms(old[0], new[0])

    def _are_synonyms(self, one: str, other: str) -> bool:
        if one.endswith("s") and other.endswith("s"):
            one, other = one[:-1], other[:-1]
        return bool(self.library and other in self.library.synonyms(one))

    def _keeps_the_facts(self, old: list[str], new: list[str]) -> bool:
        if len(old) == 1 and look_alike(old[0], " ".join(new)) and not is_word(old[0]):
            return True
        persons, others = _persons(old), _persons(new)
        return (
            len(negations(old)) == len(negations(new))
            and not any(_are_opposites(one, other) for one in old for other in new)
            and set(numerals(" ".join(old))) - {"one"} == set(numerals(" ".join(new))) - {"one"}
            and (persons == others or not (persons and others))
        )

    def _is_unwelcome(self, edit: Edit) -> bool:
        return is_offensive(edit.text) or bool(self.library and self.library.is_blocked(edit.text))
