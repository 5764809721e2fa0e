"""Rules that rule a candidate out, however well it scores."""

from itertools import pairwise

from paraphrase_engine.english.inflection import can_be, parses, word_family
from paraphrase_engine.english.negation import negations
from paraphrase_engine.english.numerals import numerals
from paraphrase_engine.english.spans import contains, split_clitic
from paraphrase_engine.english.tagger import tags_of
from paraphrase_engine.english.vocabulary import frequency, is_common_word
from paraphrase_engine.english.word_classes import (
    ARTICLES,
    AUXILIARIES,
    FUNCTION_WORDS,
    INDEFINITE_PRONOUNS,
    MODALS,
    PERSONS,
    UNCOUNTABLE,
    takes_a_possessive,
    word_set,
)
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.phrases.slot import Slot

_JOINING = word_set("and or but")
_EMPTY_WORDS = ARTICLES | AUXILIARIES | MODALS | {"to", "that"}
_NEGATIVE_PREFIXES = ("un", "in", "im", "ir", "il", "dis", "non", "non-", "mis", "anti-")


def _numbers(words: list[str]) -> set[str]:
    found = [*numerals(" ".join(words)), *(word for word in words if word in ("first", "firstly"))]
    return {numeral.removesuffix("ly") for numeral in found}


def _persons(words: list[str]) -> set[str]:
    return {PERSONS[stem] for word in words if (stem := split_clitic(word)[0]) in PERSONS}


class Screen:
    def __init__(self, library: Library, slot: Slot) -> None:
        self.slot = slot
        self.names, self.numbers = slot.names, _numbers(slot.words)
        self.persons, self.negations = _persons(slot.words), len(negations(slot.words))
        self.core = [word_family(word) for word in slot.words if word not in _EMPTY_WORDS]
        self.own_lemmas = frozenset().union(*map(word_family, slot.words))
        self.tags = {parse.tag for parse in parses(slot.key)}
        if slot.clitic and "NNS" in self.tags:
            # Before "'s" the models favour a singular, even for "people's".
            self.tags = {"NNS"}
        whole = {parse.lemma for parse in parses(slot.key)} | {slot.key}
        self.antonyms = {
            antonym
            for lemma in whole | self.own_lemmas
            for antonym in library.related(lemma, "antonym")
        } - self.own_lemmas

    def passes(self, phrase: str, *, vouched: bool = False) -> bool:
        """`vouched`: a language model wrote it, so it may be newer than the dictionary."""
        words = phrase.split()
        new = [word for word in words if word not in self.slot.words]
        return (
            all(is_common_word(w) or (vouched and _is_new_word(w)) for w in new)
            and not any(word.endswith("nt") for word in negations(new))
            and self._says_something_new(phrase, words)
            and not self._is_fragment(words)
            and self.keeps_the_names(phrase)
            and self._keeps_the_facts(words)
            and not self._is_opposite(phrase, words, new)
            and self._keeps_the_form(phrase)
            and self._suits_the_clitics(words)
        )

    def keeps_the_names(self, phrase: str) -> bool:
        return self.names <= set(phrase.split())

    def _says_something_new(self, phrase: str, words: list[str]) -> bool:
        key = self.slot.key
        if contains(phrase, key) or contains(key, phrase) or _squeezed(phrase) == _squeezed(key):
            return False
        core = [word_family(word) for word in words if word not in _EMPTY_WORDS]
        if not core and not self.core:
            return not all(word_family(word) & self.own_lemmas for word in words)
        same = len(core) == len(self.core) and all(map(frozenset.__and__, core, self.core))
        return bool(core) and not same

    def _is_fragment(self, words: list[str]) -> bool:
        loose = any(
            words[end] in _JOINING and words[end] != self.slot.words[end] for end in (0, -1)
        )
        stutters = any(one == other for one, other in pairwise(words))
        return stutters or (loose and not FUNCTION_WORDS.issuperset(words) and len(words) > 1)

    def _keeps_the_facts(self, words: list[str]) -> bool:
        numbers = _numbers(words)
        # "one" and "first" are often no numbers: "one of", "at first".
        loose = {"one", "first"}
        if numbers != self.numbers and (
            (numbers and self.numbers) or (numbers | self.numbers) - loose
        ):
            return False
        return _persons(words) <= self.persons

    def _is_opposite(self, phrase: str, words: list[str], new: list[str]) -> bool:
        opposite = any(parse.lemma in self.antonyms for parse in parses(phrase)) or any(
            word_family(word) & self.antonyms or any(_negates(word, own) for own in self.slot.words)
            for word in new
        )
        if len(negations(words)) % 2 == self.negations % 2:
            return opposite
        # "not good" may become "bad", but not "good enough".
        return not opposite and any(
            word_family(w) & self.own_lemmas for w in words if w not in FUNCTION_WORDS
        )

    def _keeps_the_form(self, phrase: str) -> bool:
        """Tense, number and comparison, where both sides are one word that shows them."""
        tags = {parse.tag for parse in parses(phrase)}
        if not tags or not self.tags or tags & self.tags or " " in phrase + self.slot.key:
            return True
        if phrase in UNCOUNTABLE or self.slot.key in UNCOUNTABLE:
            return True
        same_class = {tag[:2] for tag in tags} & {tag[:2] for tag in self.tags}
        return not same_class and not (tags | self.tags) & {"JJR", "JJS", "VBZ", "NNS"}

    def _suits_the_clitics(self, words: list[str]) -> bool:
        """ "today's" cannot become "modern's", nor can "they're" lose its verb to "these"."""
        if self.slot.clitic and words[-1] not in INDEFINITE_PRONOUNS:
            return tags_of(["the", words[-1]])[1].startswith("NN")
        if any(map(_hides_a_verb, self.slot.words)):
            return any(_hides_a_verb(w) or w in MODALS or can_be(w, "verb") for w in words)
        return True


def _hides_a_verb(word: str) -> bool:
    host, clitic = split_clitic(word)
    return clitic not in ("", "n't") and not takes_a_possessive(host)


def _is_new_word(word: str) -> bool:
    return word.isalpha() and len(word) > 2 and frequency(word) > 3.3


def _squeezed(key: str) -> str:
    return key.replace(" ", "").replace("-", "").replace("'", "")


def _negates(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    prefixed = len(short) > 3 and long.removesuffix(short) in _NEGATIVE_PREFIXES
    return prefixed or one.replace("less", "ful") == other.replace("less", "ful")
