"""Phrases as numbers: a hash to count them by, and a place from which to spell them out."""

import hashlib
from collections.abc import Sequence
from itertools import chain

import numpy as np

# A phrase's place is one number: its shard, then its first character, then its length.
START_BITS, LENGTH_BITS = 28, 16
_HASH_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


class Phrases:
    """One side of a shard, end to end, with a hash for every phrase that starts at each token."""

    def __init__(self, sentences: Sequence[Sequence[str]], phrase_words: int) -> None:
        tokens = list(chain.from_iterable(sentences))
        self.text = " ".join(tokens)
        numbers: dict[str, int] = {}
        ids = np.array([numbers.setdefault(token, len(numbers)) for token in tokens])
        digests = b"".join(hashlib.blake2b(t.encode(), digest_size=8).digest() for t in numbers)
        alone = np.frombuffer(digests, dtype="<u8")[ids]
        hashes = [alone]
        for length in range(1, phrase_words):
            hashes.append(hashes[-1] * _HASH_MULTIPLIER + np.roll(alone, -length))
        self._hashes = np.array(hashes)  # (length - 1, start)
        self.is_word = np.array([any(map(str.isalnum, token)) for token in numbers])[ids]
        # Moses writes a hyphen inside a word as a token of its own.
        inner = np.array([token == "@-@" for token in numbers])[ids]
        self._marks_before = np.append(0, np.cumsum(~self.is_word & ~inner))
        self._offsets = np.append(0, np.cumsum(np.array([len(t) + 1 for t in numbers])[ids]))

    def has_word_edges(self, start: np.ndarray, length: np.ndarray) -> np.ndarray:
        return self.is_word[start] & self.is_word[start + length - 1]

    def has_no_marks(self, start: np.ndarray, length: np.ndarray) -> np.ndarray:
        return self._marks_before[start + length] == self._marks_before[start]

    def hashes(self, start: np.ndarray, length: np.ndarray) -> np.ndarray:
        return self._hashes[length - 1, start]

    def places(self, shard: int, start: np.ndarray, length: np.ndarray) -> np.ndarray:
        characters = self._offsets[start + length] - self._offsets[start] - 1
        return ((shard << START_BITS | self._offsets[start]) << LENGTH_BITS) | characters


def phrase_at(text: str, place: int) -> str:
    start = place >> LENGTH_BITS & (1 << START_BITS) - 1
    return text[start : start + (place & (1 << LENGTH_BITS) - 1)]


def shard_of(place: int) -> int:
    return place >> (START_BITS + LENGTH_BITS)
