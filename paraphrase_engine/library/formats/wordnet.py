"""WordNet's database files, as wndb(5) and senseidx(5) describe them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from paraphrase_engine.english.spans import plain
from paraphrase_engine.english.word_classes import PartOfSpeech
from paraphrase_engine.library.classroom import suits_a_classroom
from paraphrase_engine.library.keys import table_key
from paraphrase_engine.library.records import Sense

_FILES = {"n": "data.noun", "v": "data.verb", "a": "data.adj", "r": "data.adv"}
_PARTS: dict[str, PartOfSpeech] = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
_SENSE_TYPES = dict(zip("12345", "nvara", strict=True))
_RELATIONS = {
    "!": "antonym",
    "&": "similar",
    "^": "also",
    "@": "hypernym",
    "~": "hyponym",
    "$": "verb_group",
    "+": "derived",
    "\\": "derived",
}
_FIRST_EXAMPLE = re.compile(r'(?:[;:,] *|\) |^)(?:e\.g\.,? )?"')
# A writer's name after the closing mark makes it a quotation, which is seldom plain English.
_EXAMPLE = re.compile(r'"([^"]+)"( *-)?')


@dataclass(frozen=True)
class _Synset:
    words: list[str]
    # (relation, target synset, source word's number, target word's number); 0 means every word.
    pointers: list[tuple[str, str, int, int]]
    definition: str
    examples: tuple[str, ...]


def _key(word: str) -> str:
    return table_key(word.partition("(")[0].replace("_", " ").lower())


def _parse(line: str) -> _Synset:
    data, _, gloss = line.partition(" | ")
    fields = data.split()
    pointer_count_at = 4 + 2 * int(fields[3], 16)
    pointers = []
    for index in range(int(fields[pointer_count_at])):
        symbol, offset, part, words = fields[pointer_count_at + 1 + 4 * index :][:4]
        if symbol in _RELATIONS:
            target = part.replace("s", "a") + offset
            pointers.append((_RELATIONS[symbol], target, int(words[:2], 16), int(words[2:], 16)))
    return _Synset([_key(word) for word in fields[4:pointer_count_at:2]], pointers, *_split(gloss))


def _split(gloss: str) -> tuple[str, tuple[str, ...]]:
    """The definition, and the examples that follow it."""
    if not (first := _FIRST_EXAMPLE.search(gloss)):
        return gloss.strip(), ()
    found = _EXAMPLE.findall(gloss, first.end() - 1)
    texts = (plain(text).replace("`", "'").strip() for text, quoted in found if not quoted)
    definition = gloss[: first.start() + first[0].startswith(")")].strip()
    return definition, tuple(text for text in texts if text and suits_a_classroom(text))


def _related(key: str, synset: _Synset, synsets: dict[str, _Synset]) -> dict[str, tuple[str, ...]]:
    related: dict[str, list[str]] = defaultdict(list)
    for relation, target, from_word, to_word in synset.pointers:
        if not from_word or synset.words[from_word - 1] == key:
            words = synsets[target].words
            related[relation] += [words[to_word - 1]] if to_word else words
    return {relation: _others(key, words) for relation, words in related.items()}


def _others(key: str, words: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(word for word in words if word and word != key))


def read_wordnet(folder: Path) -> dict[str, list[Sense]]:
    synsets = {
        part + line[:8]: _parse(line)
        for part, name in _FILES.items()
        for line in (folder / name).read_text(encoding="utf-8").splitlines()
        if not line.startswith(" ")
    }
    listed = []
    for line in (folder / "index.sense").read_text(encoding="utf-8").splitlines():
        sense_key, offset, number, count = line.split()
        lemma, _, kind = sense_key.partition("%")
        listed.append((-int(count), int(number), _SENSE_TYPES[kind[0]], offset, _key(lemma)))
    senses = defaultdict(list)
    for minus_count, _, part, offset, key in sorted(listed):
        if key:
            synset = synsets[part + offset]
            synonyms, related = _others(key, synset.words), _related(key, synset, synsets)
            meaning = (_PARTS[part], synset.definition, -minus_count, synonyms, related)
            senses[key].append(Sense(*meaning, f"{offset}-{part}", synset.examples))
    return senses


def examples_of(senses: Mapping[str, Sequence[Sense]]) -> Iterator[tuple[str, str, str]]:
    texts = (text for each in senses.values() for sense in each for text in sense.examples)
    return ((text, "", "") for text in dict.fromkeys(texts))
