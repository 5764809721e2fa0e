"""Stage 4: turn a wording into an edit that leaves the writer's text around it correct."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import regex

from paraphrase_engine.english.articles import article_for, has_unknown_sound, with_right_articles
from paraphrase_engine.english.inflection import can_be, possessive
from paraphrase_engine.english.sentences import sentence_around
from paraphrase_engine.english.spans import (
    WORD,
    Span,
    phrase_key,
    plain,
    shared_start,
    split_clitic,
    word_spans,
)
from paraphrase_engine.english.word_classes import (
    FUNCTION_WORDS,
    INDEFINITE_PRONOUNS,
    takes_a_possessive,
)
from paraphrase_engine.phrases.answers import Suggestion
from paraphrase_engine.phrases.slot import Slot

_ARTICLE_BEFORE = regex.compile(r"(?r)(?<![\w'’-])(an?)(\s+[\"“‘'(]*)$", regex.IGNORECASE)
_PRONOUN_I = regex.compile(r"(?<![\w-])i(?![\w-])")


@dataclass(frozen=True)
class Selection:
    """Whole words of a writer's text."""

    text: str
    span: Span

    @cached_property
    def slot(self) -> Slot:
        return Slot.at(self.text, self.span)

    @cached_property
    def sentence(self) -> Span:
        return sentence_around(self.text, self.span)

    @cached_property
    def _words(self) -> list[Span]:
        return word_spans(self.span.of(self.text))

    @property
    def crosses_sentences(self) -> bool:
        first_word = Span(self.span.start, self.span.start + self._words[0].end)
        return sentence_around(self.text, first_word).end < self.span.end

    def without_clitic(self) -> "Selection":
        """Of "children's", "children": that is looked up, and `edit` puts the clitic back."""
        host, clitic = split_clitic(self._words[-1].of(self.span.of(self.text)))
        if not takes_a_possessive(phrase_key(host)) or clitic.lower().startswith("n"):
            return self
        return Selection(self.text, Span(self.span.start, self.span.end - len(clitic)))

    def with_next_word(self) -> "Selection":
        word = WORD.search(self.text, self.span.end)
        return Selection(self.text, Span(self.span.start, word.end())) if word else self

    def with_tail(self) -> "Selection":
        wider = self
        for _ in self.slot.tail.split():
            wider = wider.with_next_word()
        return wider

    def edit(self, key: str, score: float) -> Suggestion | None:
        """None if the wording has no place for the selection's punctuation or possessive."""
        slot = self.slot
        words = self._with_names(key).split()
        if slot.has_the_letter_a and not {"A", "A's"} & set(words):
            return None
        if not (phrase := self._punctuated(words)):
            return None
        end = self.span.end
        if slot.clitic:
            last_word = phrase_key(phrase).split()[-1]
            if not can_be(last_word, "noun") and last_word not in INDEFINITE_PRONOUNS:
                return None
            ended = possessive(phrase) if slot.clitic in ("'", "'s") else phrase + slot.clitic
            # The apostrophe of "students'" lies outside the selection, and can stay there.
            if not slot.clitic == ended[-1] == "'":
                phrase, end = ended, end + len(slot.clitic)
        phrase = with_right_articles(phrase, slot.after, self._known_articles)
        replacement = self._with_capitals(phrase)
        if "’" in self.text and "'" not in self.text:
            replacement = replacement.replace("'", "’")
        start, article = self._article_before(phrase)
        return Suggestion(phrase, Span(start, end), article + replacement, score)

    def _with_names(self, key: str) -> str:
        """A look-up key as it is written: with "I", and the capitals of the writer's names."""
        own = WORD.findall(self.slot.phrase)
        phrase = self.slot.with_the_letter_a(key)
        is_shouted = self.slot.phrase.isupper() and not self.slot.names
        if not is_shouted and not _is_title(own):
            # The first word's capital may only be the sentence's.
            names = {
                word.lower(): word
                for n, word in enumerate(own)
                if word != "A" and (n or not word.istitle() or word.lower() in self.slot.names)
            }
            phrase = " ".join(names.get(word, word) for word in phrase.split())
        return _PRONOUN_I.sub("I", phrase)

    def _punctuated(self, words: list[str]) -> str:
        """With each mark from between the selected words, beside the words that stayed."""
        typed = self.span.of(self.text)
        own, new = [phrase_key(w.of(typed)) for w in self._words], [w.lower() for w in words]
        same_start, same_end = shared_start(own, new), shared_start(own[::-1], new[::-1])
        gaps = [" "] * (len(words) - 1) + [""]
        for n, (word, following) in enumerate(pairwise(self._words)):
            gap, host = (
                regex.sub(r"\s+", " ", typed[word.end : following.start]),
                split_clitic(own[n]),
            )
            is_possessive = takes_a_possessive(host[0]) and (
                host[1] == "'s" or (own[n].endswith("s") and plain(gap) == "' ")
            )
            rest = len(own) - n - 1
            is_anchored = n < same_start or rest <= same_end
            place = n if n < same_start else len(words) - rest - 1
            if is_possessive and (is_anchored or len(own) == len(words)):
                if place < 0:
                    return ""
                if place < len(words) - 1 and _lacks_its_possessive(new[place], new[place + 1]):
                    words[place] = possessive(words[place])
            elif gap != " " and not is_possessive:
                if not is_anchored or not 0 <= place < len(words) - 1:
                    return ""
                gaps[place] = gap
        return "".join(word + gap for word, gap in zip(words, gaps, strict=True))

    @cached_property
    def _known_articles(self) -> dict[str, str]:
        return {
            word.text: article.key
            for article, word in pairwise(self.slot.sentence.words)
            if article.key in ("a", "an") and not article.is_name and has_unknown_sound(word.text)
        }

    def _with_capitals(self, phrase: str) -> str:
        original = self.slot.phrase
        if original.isupper() and len(original) > 1:
            # An abbreviation such as "TV" in an ordinary sentence is not shouting.
            if self.sentence.of(self.text).isupper() or len(original) > 4:
                return phrase.upper()
        elif _is_title(original.split()):
            phrase = regex.sub(r"(?<![\w'-])\w(?=\w{3})", lambda m: m[0].upper(), phrase)
        always_capital = regex.match(r"I\b|\p{Lu}{2}", original)
        if original[:1].isupper() and (not self.slot.words_before or not always_capital):
            return phrase[:1].upper() + phrase[1:]
        return phrase

    def _article_before(self, phrase: str) -> tuple[int, str]:
        """Where the edit starts, and what leads it there: an "a" or "an" that has to change."""
        before = _ARTICLE_BEFORE.search(self.text, self.sentence.start, self.span.start)
        first_word = WORD.findall(phrase)[0]
        article = self._known_articles.get(first_word) or article_for(first_word)
        if before is None or before[1].lower() == article or self.slot.follows_a_name:
            return self.span.start, ""
        if before[1][0] == "A":
            is_shouted = self.sentence.of(self.text).isupper()
            article = article.upper() if is_shouted else article.capitalize()
        return before.start(), article + before[2]


def _is_title(words: list[str]) -> bool:
    long_words = [word for word in words if len(word) > 3]
    return len(long_words) > 1 and all(word.istitle() for word in long_words)


def _lacks_its_possessive(word: str, following: str) -> bool:
    """ "kids ideas" does; "modern ideas", "their ideas" and "ideas of" do not."""
    is_bare_noun = "'" not in word and can_be(word, "noun") and not can_be(word, "adjective")
    return is_bare_noun and following not in FUNCTION_WORDS
