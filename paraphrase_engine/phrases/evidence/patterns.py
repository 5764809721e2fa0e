"""Usage patterns: the preposition or verb form that follows a phrase in real sentences."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, takewhile

from paraphrase_engine.english.inflection import word_parses
from paraphrase_engine.english.spans import TOKEN, WORD
from paraphrase_engine.english.word_classes import (
    DETERMINERS,
    OBJECT_PRONOUNS,
    PREPOSITIONS,
    word_set,
)
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.library.records import Example

MAX_PATTERNS = 4
# Anything rarer is more likely to be where the next part of the sentence happens to begin.
MIN_COUNT = 2
MIN_SHARE = 0.05

# "During" and its like begin a part of their own, and no word governs them.
_LINKS = PREPOSITIONS - word_set("after before despite during per throughout until via") | {"that"}
_OBJECT_OPENERS = DETERMINERS | OBJECT_PRONOUNS


@dataclass(frozen=True)
class Pattern:
    """In "play a key role in + -ing", the link is "in" and the form "-ing". One may be empty."""

    link: str
    # "-ing", "verb" (the bare infinitive) or "".
    form: str
    count: int


def count_patterns(library: Library, examples: Sequence[Example]) -> tuple[Pattern, ...]:
    examples = [each for each in examples if not _names_an_agent(each)]
    counts = Counter(_continuation(library, example) for example in examples)
    del counts["", ""]
    enough = max(MIN_COUNT, MIN_SHARE * len(examples))
    return tuple(
        Pattern(link, form, count)
        for (link, form), count in counts.most_common(MAX_PATTERNS)
        if count >= enough
    )


def _names_an_agent(example: Example) -> bool:
    """Any verb takes "by" in the passive. "Increased by 5%" is none."""
    following = TOKEN.findall(example.text, example.span.end)[:2]
    words = example.span.of(example.text).lower().split()
    is_participle = _has_form(words[0], "VBN") or _has_form(words[-1], "VBN")
    return is_participle and following[:1] == ["by"] and not following[-1].isdigit()


def _continuation(library: Library, example: Example) -> tuple[str, str]:
    after = takewhile(WORD.match, TOKEN.findall(example.text, example.span.end))
    following = [*islice(after, 3), "", "", ""]
    last_word = example.span.of(example.text).split()[-1].lower()
    link = following.pop(0) if following[0] in _LINKS else ""
    word, next_word = following[:2]
    if link != "that" and _is_gerund(library, word, next_word):
        # After an adjective or noun, an -ing word is no pattern: "major working groups".
        governed = link or last_word in PREPOSITIONS or _is_verb(library, last_word)
        return link, "-ing" if governed else ""
    if (link or last_word) == "to" and _has_form(word, "VB"):
        return link, "verb" if next_word in _OBJECT_OPENERS or _is_verb(library, word) else ""
    return link, ""


def _has_form(word: str, tag: str) -> bool:
    return word.islower() and any(parse.tag == tag for parse in word_parses(word))


def _is_verb(library: Library, word: str) -> bool:
    """Whether the word is more often a verb than not: "improve" is, "school" is not."""
    uses = Counter[bool]()
    for lemma, part in {(each.lemma, each.part_of_speech) for each in word_parses(word)}:
        uses[part == "verb"] += sum(sense.count for sense in library.senses(lemma, part))
    return True in uses and uses[True] >= uses[False]


def _is_gerund(library: Library, word: str, next_word: str) -> bool:
    if not _has_form(word, "VBG"):
        return False
    # "housing" and "spending" are mostly nouns, unless an object follows.
    noun_uses = sum(sense.count for sense in library.senses(word, "noun"))
    return next_word in _OBJECT_OPENERS or noun_uses < 3
