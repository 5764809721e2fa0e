"""WordNet's database files, as wndb(5) and senseidx(5) describe them."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from paraphrase_engine.english.word_classes import PartOfSpeech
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


@dataclass(frozen=True)
class _Synset:
    words: list[str]
    # (relation, target synset, source word's number, target word's number); 0 means every word.
    pointers: list[tuple[str, str, int, int]]
    definition: str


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
    definition = gloss.partition('; "')[0].strip()
    return _Synset([_key(word) for word in fields[4:pointer_count_at:2]], pointers, definition)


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
            senses[key].append(
                Sense(_PARTS[part], synset.definition, -minus_count, synonyms, related)
            )
    return senses
