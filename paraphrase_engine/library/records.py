"""What the library holds and returns. Phrases are keys, as `phrase_key` makes them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from paraphrase_engine.english.spans import Span
from paraphrase_engine.english.word_classes import PartOfSpeech


class Register(StrEnum):
    """The kind of English in a source's sentences."""

    EVERYDAY = "everyday"
    NEWS = "news"
    ACADEMIC = "academic"
    GENERAL = "general"
    # WordNet's own examples, which are often fragments.
    DICTIONARY = "dictionary"
    # Counted, and never shown.
    SPEECH = "speech"


@dataclass(frozen=True)
class Description:
    """What a source says about itself, kept inside its file."""

    title: str
    format: str
    licence: str = ""
    credit: str = ""
    languages: tuple[str, ...] = ()
    # Entries by kind: paraphrases, translations, examples, senses, edges and so on.
    counts: Mapping[str, int] = field(default_factory=dict)
    skipped_count: int = 0
    skipped: tuple[str, ...] = ()
    # What its reader assumed or left out.
    notes: Sequence[str] = ()
    built: str = ""
    # A `Register`, if it has sentences. Files of format 1 have none: ask `Source.register`.
    register: str = ""
    # Of a starter source's recipe. A library that has only earlier editions builds this one.
    edition: int = 1


@dataclass(frozen=True)
class Sense:
    """One meaning of a word, from WordNet."""

    part_of_speech: PartOfSpeech
    definition: str
    # How often the word has this meaning in WordNet's tagged corpus.
    count: int
    synonyms: tuple[str, ...]
    # By relation: antonym, similar, also, hypernym, hyponym, verb_group, derived.
    related: Mapping[str, tuple[str, ...]]
    # WordNet 3.0's offset and part of speech, "02084071-n". The synonyms have it too.
    id: str = ""
    # They may use a synonym in place of the word.
    examples: tuple[str, ...] = ()


@dataclass(frozen=True)
class Translation:
    text: str
    weight: float
    source: str


@dataclass(frozen=True)
class Example:
    text: str
    # Where the phrase stands in `text`.
    span: Span
    citation: str
    source: str
    translation: str = ""
    language: str = ""
    register: Register = Register.GENERAL


@dataclass(frozen=True)
class Count:
    """How many sentences hold a phrase, in text of so many words."""

    sentences: int
    words: int

    @property
    def per_million(self) -> float:
        return 1e6 * self.sentences / max(self.words, 1)


@dataclass(frozen=True)
class Neighbour:
    relation: str
    concept: str
    weight: float
    # True for (asked concept, relation, this concept), False for the other way round.
    outgoing: bool
