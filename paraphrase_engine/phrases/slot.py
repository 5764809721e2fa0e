"""The selection with the words around it, as the rankers and the models read it."""

from dataclasses import dataclass
from functools import cached_property

import regex

from paraphrase_engine.english.analysis import Sentence, Token, analyse
from paraphrase_engine.english.articles import with_right_articles
from paraphrase_engine.english.sentences import sentence_around
from paraphrase_engine.english.spans import Span, phrase_key, plain
from paraphrase_engine.english.vocabulary import is_common_word
from paraphrase_engine.english.word_classes import PARTICLES, PREPOSITIONS
from paraphrase_engine.english.wordings import LONGEST_GAP, reframings

REACH = 16
_CHARACTERS_PER_WORD = 12
_ARTICLE = regex.compile(r"(?:(?<=^|\s)an?|^An?) $")
_TAIL = regex.compile(rf" ({'|'.join(sorted(PREPOSITIONS | PARTICLES))})(?![\w'-])")
_PLAIN_WORDS = regex.compile(r"(?: [a-z]+(?![\w'-]))*")
_PLAIN_WORDS_BEFORE = regex.compile(r"(?r)(?:(?<![\w'-])[A-Za-z]+ ){0,3}$")


@dataclass(frozen=True)
class Slot:
    """`before + phrase + after` is plain text, with the spaces in the outer two."""

    before: str
    phrase: str
    after: str

    @classmethod
    def at(cls, text: str, span: Span) -> "Slot":
        sentence = sentence_around(text, span)
        parts = text[sentence.start : span.start], span.of(text), text[span.end : sentence.end]
        # Half a surrogate pair, which JSON and command lines can carry, would stop a tokenizer.
        return cls(*(plain(part.encode(errors="replace").decode()) for part in parts)).within(REACH)

    def within(self, reach: int) -> "Slot":
        """With at most `reach` words on each side."""
        limit = reach * _CHARACTERS_PER_WORD
        before = " ".join(self.before.split(" ")[-reach - 1 :])[-limit:]
        return Slot(before, self.phrase, " ".join(self.after.split(" ")[: reach + 1])[:limit])

    def part(self, span: Span) -> "Slot":
        """The slot of some of the phrase's words."""
        before, after = self.phrase[: span.start], self.phrase[span.end :]
        return Slot(self.before + before, span.of(self.phrase), after + self.after)

    @cached_property
    def key(self) -> str:
        return phrase_key(self.phrase)

    @cached_property
    def words(self) -> list[str]:
        return self.key.split()

    @cached_property
    def words_before(self) -> list[str]:
        return phrase_key(self.before).split()

    @cached_property
    def words_after(self) -> list[str]:
        return phrase_key(self.after).split()

    @cached_property
    def sentence(self) -> Sentence:
        return analyse(self.before + self.phrase + self.after)

    @cached_property
    def tokens(self) -> list[Token]:
        """The phrase's words, as the sentence has them."""
        start, end = len(self.before), len(self.before + self.phrase)
        return [word for word in self.sentence.words if start <= word.span.start < end]

    @cached_property
    def names(self) -> set[str]:
        """Capitals in the search box say little, so there only an unknown word is one."""
        names = {word.host if self.clitic else word.key for word in self.tokens if word.is_name}
        return {name for name in names if not self.bare or name == "a" or not is_common_word(name)}

    @property
    def follows_a_name(self) -> bool:
        before = [word for word in self.sentence.words if word.span.start < len(self.before)]
        return any(word.is_name for word in before[-1:])

    @property
    def has_the_letter_a(self) -> bool:
        return "a" in self.names

    @cached_property
    def clitic(self) -> str:
        """The "'s", or its like, that `after` starts with."""
        clitic = self.tokens[-1].clitic if self.tokens else ""
        return clitic if self.after.lower().startswith(clitic) else ""

    @property
    def bare(self) -> bool:
        """No sentence came with the phrase, as in the search box."""
        return not self.words_before and not self.words_after

    @property
    def has_punctuation(self) -> bool:
        """Between its words. A key has none, so the edit has to find its place again."""
        return self.phrase.lower() != self.key

    @cached_property
    def article(self) -> str:
        """The "a " or "an " that ends `before`, if one does."""
        match = _ARTICLE.search(self.before)
        return match[0] if match and not self.follows_a_name else ""

    @cached_property
    def neighbours(self) -> tuple[list[str], list[str]]:
        """A few words on each side, up to any punctuation."""
        before, after = _PLAIN_WORDS_BEFORE.search(self.before), _PLAIN_WORDS.match(self.after)
        return before[0].lower().split(), after[0].split()[: LONGEST_GAP + 1]

    @cached_property
    def tail(self) -> str:
        """The preposition or particle that starts `after`, which a new verb may not take.

        After a verb such as "spend" it is all the words up to its preposition: "an hour on".
        """
        if match := _TAIL.match(self.after):
            return match[1] if self.words[-1] not in PREPOSITIONS else ""
        following = self.neighbours[1]
        for start in range(len(self.words)):
            for length, _ in reframings([*self.words[start:], *following]):
                return " ".join(following[: max(0, start + length - len(self.words))])
        return ""

    @property
    def past_tail(self) -> str:
        return self.after[len(self.tail) + 1 :] if self.tail else self.after

    def cased(self, phrase: str) -> str:
        opens = not self.words_before and not self.bare and self.phrase[:1].isupper()
        return phrase[:1].upper() + phrase[1:] if opens else phrase

    def with_the_letter_a(self, key: str) -> str:
        """A key has "a" for the "A" of "plan A". It is known again by the word before or after."""
        if not self.has_the_letter_a:
            return key
        own, words = ["", *(word.key for word in self.tokens), ""], ["", *key.split(), ""]
        for n in (n for n, word in enumerate(self.tokens, 1) if word.is_name and word.key == "a"):
            for place in (place for place, word in enumerate(words) if word in ("a", "an")):
                if own[n - 1] == words[place - 1] or own[n + 1] == words[place + 1]:
                    words[place] = "A"
        return " ".join(words[1:-1])

    def with_right_articles(self, key: str) -> str:
        return with_right_articles(self.with_the_letter_a(key)).lower()

    def with_article(self, phrase: str) -> str:
        """The phrase, led by its own form of the slot's article."""
        phrase = self.with_the_letter_a(phrase)
        led = with_right_articles(f"a {phrase}" if self.article else phrase, self.after)
        return led[:1].upper() + led[1:] if self.article[:1].isupper() else self.cased(led)

    def filled(self, phrase: str, tail: str) -> str:
        """The text with another phrase, and `tail` in place of the slot's own."""
        before, middle = self.before.removesuffix(self.article), self.with_article(phrase)
        return f"{before}{middle}{' ' if tail else ''}{tail}{self.past_tail}"

    def in_a_sentence(self) -> "Slot":
        """A bare phrase gets a sentence that asks for its like; the gap's own words get an end."""
        if self.bare:
            return Slot(f"I mean {self.key}, or in other words ", self.key, ".")
        return self if self.after.strip() else Slot(self.before, self.phrase, ".")
