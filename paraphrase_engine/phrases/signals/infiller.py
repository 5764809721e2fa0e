"""A T5 model, which says how well a phrase of any length fills a gap."""

import math
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import torch

from paraphrase_engine.inference.devices import Backend
from paraphrase_engine.inference.networks.t5 import T5, Prefix, Tree
from paraphrase_engine.phrases.signals.names import Signals
from paraphrase_engine.phrases.slot import TAILS, Slot

_REACH = 10


class Infiller:
    """The gap takes in the slot's article and tail, so that neither counts against a phrase."""

    def __init__(self, folder: Path, backend: Backend) -> None:
        self.t5 = T5(folder, backend)
        vocabulary = self.t5.tokenizer.get_vocab()
        self._gap, self._end = vocabulary["<extra_id_0>"], vocabulary["<extra_id_1>"]
        self._root = (self.t5.config["decoder_start_token_id"], self._gap)
        self._tails = [(*self.t5.ids(tail), self._end)[0] for tail in TAILS]
        self._tree = lru_cache(maxsize=1)(self._read)

    def forget(self) -> None:
        self._tree.cache_clear()

    def _read(self, slot: Slot) -> Tree:
        framed, ids = slot.within(_REACH).in_a_sentence(), self.t5.ids
        before = ids(framed.before.removesuffix(slot.article).strip())
        after = ids(framed.past_tail.strip() or ".")
        return Tree(self.t5, [*before, self._gap, *after, self.t5.config["eos_token_id"]])

    def _output(self, slot: Slot, phrase: str) -> Prefix:
        return (*self._root, *self.t5.ids(slot.with_article(phrase))[:32])

    def fit(self, slot: Slot, wordings: Sequence[tuple[str, str]]) -> list[Signals]:
        """Log-probabilities: of each phrase's `words`, and of going `on` with its tail to the end.

        Where the slot has a tail, also of the likeliest `other` one, number `other_tail` of TAILS.
        """
        tree = self._tree(slot)
        outputs = [(self._output(slot, phrase), self.t5.ids(tail)) for phrase, tail in wordings]
        tree.grow((*output, *tail) for output, tail in outputs)

        def chance(output: Prefix, start: int) -> float:
            return sum(float(tree.after[output[:n]][output[n]]) for n in range(start, len(output)))

        fits = []
        for output, tail in outputs:
            fit = {
                "words": chance(output, len(self._root)),
                "on": chance((*output, *tail, self._end), len(output)),
            }
            if slot.tail:
                others = tree.after[output][self._tails]
                others[torch.tensor([each == slot.tail for each in TAILS])] = -math.inf
                fit |= {"other": float(others.max()), "other_tail": int(others.argmax())}
            fits.append(fit)
        return fits
