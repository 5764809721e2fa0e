"""CC-CEDICT: Chinese as a pivot, and as translations in both scripts."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from wordfreq import get_frequency_dict

from paraphrase_engine.english.spans import MAX_PHRASE_WORDS
from paraphrase_engine.library.builds.writer import SourceWriter
from paraphrase_engine.library.keys import table_key

_ENTRY = re.compile(r"(\S+) (\S+) \[(.*?)\] /(.*)/")
_NOTE = re.compile(r"\([^()]*\)|\b(?:lit|fig)\. ")
_NOT_A_MEANING = re.compile(r"\b(?:variant of|surname|classifier for|radical|abbr|see also)\b")
_PLACEHOLDER = re.compile(r"\b(?:sb|sth)\b")
# Stands in for the frequency of a word that wordfreq does not list.
_RARE = 1e-8


@dataclass(frozen=True)
class _Word:
    traditional: str
    simplified: str
    # Verbs pivot apart from the rest: "to harm" is no paraphrase of "harmful".
    verb: bool
    pinyin: str
    glosses: tuple[str, ...]


def _words(lines: Iterable[str]) -> Iterator[_Word]:
    for match in filter(None, map(_ENTRY.match, lines)):
        traditional, simplified, pinyin, meanings = match.groups()
        glosses: dict[bool, list[str]] = {True: [], False: []}
        for meaning in re.split("[/;]", _NOTE.sub("", meanings)):
            gloss = meaning.strip(" .!?")
            key = table_key(gloss.removeprefix("to "))
            usable = key.isascii() and not _NOT_A_MEANING.search(key)
            if usable and 0 < len(key.split()) <= MAX_PHRASE_WORDS and not _PLACEHOLDER.search(key):
                glosses[gloss.startswith("to ")].append(key)
        for verb, keys in glosses.items():
            # A capital in the pinyin marks a name: only its first gloss is a translation.
            kept = keys[:1] if pinyin[:1].isupper() else keys
            yield _Word(traditional, simplified, verb, pinyin, tuple(dict.fromkeys(kept)))


def _translations(words: list[_Word]) -> Iterator[tuple[str, _Word, float]]:
    """(e, f, P(f | e)). The dictionary has no counts, so this follows by Bayes's rule from each
    word's frequency, flattened by a square root and shared evenly among its glosses."""
    frequencies = get_frequency_dict("zh")
    gloss_counts: dict[str, int] = defaultdict(int)
    for word in words:
        gloss_counts[word.simplified] += len(word.glosses)
    meanings: dict[str, list[tuple[_Word, float]]] = defaultdict(list)
    for word in words:
        prior = frequencies.get(word.simplified, _RARE) ** 0.5
        for key in word.glosses:
            meanings[key].append((word, prior / gloss_counts[word.simplified]))
    for key, choices in meanings.items():
        total = sum(weight for _, weight in choices)
        yield from ((key, word, weight / total) for word, weight in choices)


def write_cedict(writer: SourceWriter, lines: Iterable[str]) -> None:
    words = list(_words(lines))
    # A single character has too many unrelated meanings to pivot on: 要 is "important" and "if".
    pivots = [word for word in words if len(word.simplified) > 1]
    writer.stage_bilingual(
        (key, f"{word.traditional} {word.pinyin} {word.verb}", weight, 1 / len(word.glosses))
        for key, word, weight in _translations(pivots)
    )
    writer.pivot_bilingual()
    writer.add_translations(
        (language, key, text, weight)
        for key, word, weight in _translations(words)
        for language, text in (("zh-hans", word.simplified), ("zh-hant", word.traditional))
    )
    # The dictionary gives a word's usual meaning first.
    writer.add_meanings(
        (language, text, f"to {key}" if word.verb else key, (1 + place) ** -0.5)
        for word in words
        for place, key in enumerate(word.glosses)
        for language, text in (("zh-hans", word.simplified), ("zh-hant", word.traditional))
    )
