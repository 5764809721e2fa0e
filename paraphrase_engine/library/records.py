"""What the library holds and returns. Phrases are keys, as `phrase_key` makes them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from paraphrase_engine.english.spans import Span
from paraphrase_engine.english.word_classes import PartOfSpeech


@dataclass(frozen=True)
class Description:
    """What a source says about itself, kept inside its file."""

    title: str
    format: str
    licence: str = ""
    credit: str = ""
    languages: tuple[str, ...] = ()
    # Entries by kind: paraphrases, translations, examples, senses, edges.
    counts: Mapping[str, int] = field(default_factory=dict)
    skipped_count: int = 0
    skipped: tuple[str, ...] = ()
    # What its reader assumed or left out.
    notes: Sequence[str] = ()
    built: str = ""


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


@dataclass(frozen=True)
class Neighbour:
    relation: str
    concept: str
    weight: float
    # True for (asked concept, relation, this concept), False for the other way round.
    outgoing: bool
