"""What the judge is told of each token that a rewrite drops, adds or keeps."""

from collections.abc import Sequence
from enum import IntEnum
from math import log1p
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from paraphrase_engine.corrections.detector import Fault
from paraphrase_engine.english.inflection import lemmas
from paraphrase_engine.english.vocabulary import frequency
from paraphrase_engine.english.word_classes import is_content
from paraphrase_engine.sentences.guard.observer import DEPTHS, Observation
from paraphrase_engine.sentences.guard.pairs import Pair

# Stands for the detector's log-odds where there is no detector.
_NO_DOUBT = -4.0
_OF_A_WORD, _OF_A_PART = 5, 14
TRAITS = _OF_A_WORD + len(DEPTHS) + len(Fault) + 1 + _OF_A_PART


class Fate(IntEnum):
    DROPPED = 0
    ADDED = 1
    KEPT = 2


class Tokens(NamedTuple):
    """Those of one fate."""

    states: Tensor  # (tokens, 2 * layers * width)
    traits: Tensor  # (tokens, traits)
    # The number of each one's difference. The kept ones have the number after the last.
    parts: Tensor


def _word_traits(key: str, others: Sequence[str]) -> list[float]:
    related = {lemma for other in others for lemma in lemmas(other)}
    is_word = key[0].isalnum()
    shared = [key in others, not related.isdisjoint(lemmas(key))]
    return [is_word, is_word and is_content(key), frequency(key), *shared]


def _likeness(states: Tensor, others: Tensor) -> Tensor:
    """For each token and layer, how near it comes to some token of the other sentence."""
    one, other = (functional.normalize(each.mean(1), dim=-1) for each in (states, others))
    return torch.einsum("alw,blw->abl", one, other).amax(1)


def _doubts(faults: Tensor) -> Tensor:
    """A token's own, and the greater of its neighbours'."""
    faults = faults.nan_to_num(_NO_DOUBT)
    padded = functional.pad(faults[:, :1], (0, 0, 1, 1), value=2 * _NO_DOUBT)
    return torch.cat([faults, torch.maximum(padded[:-2], padded[2:])], 1)


def signals(pair: Pair, seen: Observation, surprise: float | None = None) -> list[Tokens]:
    """One for each `Fate`. `surprise` is that of the draft."""
    states = (seen.source, seen.rewrite)
    doubts = (_doubts(seen.source_faults), _doubts(seen.rewrite_faults))
    own = [
        torch.cat([torch.tensor(words), _likeness(states[n], states[1 - n]), doubts[n]], 1)
        for n in (0, 1)
        for words in [[_word_traits(key, pair.keys[1 - n]) for key in pair.keys[n]]]
    ]
    whole = [*seen.verdicts.flatten().tolist(), log1p(len(pair.keys[1])) - log1p(len(pair.keys[0]))]
    whole += [surprise is None, log1p(surprise or 0)]

    def about(old: Sequence[int], new: Sequence[int], near: slice) -> list[float]:
        contents = (float(own[n][places, 1].sum()) for n, places in enumerate((old, new)))
        sizes = map(log1p, (len(old), len(new), *contents))
        worst = float(doubts[1][near, 0].max())
        return [*whole, *sizes, not old, not new, worst]

    changed = {place for each in pair.differences for place in each.new}
    kept = [place for place in range(len(pair.keys[1])) if place not in changed]
    parts = [
        (list(old), list(new), about(old, new, slice(max(new.start - 1, 0), new.stop + 1)))
        for old, new in pair.differences
    ]
    rows = (
        [(place, n, part) for n, (old, _, part) in enumerate(parts) for place in old],
        [(place, n, part) for n, (_, new, part) in enumerate(parts) for place in new],
        [(place, len(parts), part) for part in [about([], kept, slice(None))] for place in kept],
    )
    found = []
    for side, its in zip((0, 1, 1), rows, strict=True):
        places = [place for place, _, _ in its]
        shared = torch.tensor([part for _, _, part in its]).view(-1, _OF_A_PART)
        traits = torch.cat([own[side][places], shared], 1)
        numbers = torch.tensor([n for _, n, _ in its], dtype=torch.long)
        found.append(Tokens(states[side][places].flatten(1), traits, numbers))
    return found
