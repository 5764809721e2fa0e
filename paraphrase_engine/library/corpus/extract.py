"""Phrase extraction (Koehn, Och and Marcu 2003), for many sentences at once.

Each side's sentences are laid end to end, and a position counts tokens from the very first.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

_FAR = np.iinfo(np.int32).max


@dataclass(frozen=True)
class Spans:
    """One phrase pair for each index of the four arrays."""

    english_start: np.ndarray
    english_length: np.ndarray
    foreign_start: np.ndarray
    foreign_length: np.ndarray


class _Side:
    def __init__(self, lengths: Sequence[int]) -> None:
        self.ends = np.cumsum(lengths)
        self.starts = self.ends - lengths
        self.size = int(self.ends[-1])
        # For each token: where its sentence starts and ends.
        self.first = np.repeat(self.starts, lengths)
        self.end = np.repeat(self.ends, lengths)

    def linked_range(self, own: np.ndarray, other: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each token, the lowest and highest position linked to it: _FAR and -1 if none."""
        lowest, highest = np.full(self.size, _FAR), np.full(self.size, -1)
        np.minimum.at(lowest, own, other)
        np.maximum.at(highest, own, other)
        return lowest, highest

    def room(self, linked: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each token, how many unlinked tokens of its sentence adjoin it, left and right."""
        at = np.arange(self.size)
        after_last = np.maximum.accumulate(np.where(linked, at + 1, 0))
        following = np.minimum.accumulate(np.where(linked, at, _FAR)[::-1])[::-1]
        left = at - np.maximum(np.append(0, after_last[:-1]), self.first)
        right = np.minimum(np.append(following[1:], _FAR), self.end) - at - 1
        return left, right


def extract(
    english_lengths: Sequence[int],
    foreign_lengths: Sequence[int],
    links: Sequence[np.ndarray],
    max_words: int,
) -> Spans:
    """Every pair of spans of up to `max_words` that holds a link, and that no link leaves."""
    english, foreign = _Side(english_lengths), _Side(foreign_lengths)
    link_counts = [len(each) for each in links]
    all_links = np.concatenate(links)
    e = all_links[:, 0] + np.repeat(english.starts, link_counts)
    f = all_links[:, 1] + np.repeat(foreign.starts, link_counts)
    lowest_f, highest_f = english.linked_range(e, f)
    lowest_e, highest_e = foreign.linked_range(f, e)
    room_left, room_right = foreign.room(highest_e >= 0)

    found = []
    start = np.arange(english.size)
    low, high = lowest_f, highest_f
    for length in range(1, max_words + 1):
        # Grow each English span by a word; [low, high] is the foreign span that its links cover.
        fits = start + length <= english.end[start]
        start = start[fits]
        low = np.minimum(low[fits], lowest_f[start + length - 1])
        high = np.maximum(high[fits], highest_f[start + length - 1])

        keep = (high >= 0) & (high - low < max_words)
        first, lo, hi = start[keep], low[keep], high[keep]
        keep = np.ones(len(first), dtype=bool)
        for step in range(max_words):
            inside = np.minimum(lo + step, hi)
            keep &= (lowest_e[inside] >= first) & (highest_e[inside] < first + length)
        first, lo, hi = first[keep], lo[keep], hi[keep]

        # The foreign span may also take in unlinked words on either side.
        left, right, width = room_left[lo], room_right[hi], hi - lo + 1
        for before in range(max_words):
            for after in range(max_words - before):
                grown = width + before + after
                keep = (left >= before) & (right >= after) & (grown <= max_words)
                lengths = np.full(keep.sum(), length)
                columns = (first[keep], lengths, lo[keep] - before, grown[keep])
                found.append(np.array(columns, dtype=np.int32))
    return Spans(*np.concatenate(found, axis=1))
