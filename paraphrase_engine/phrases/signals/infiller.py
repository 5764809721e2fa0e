"""A T5 model, which fills a gap with any number of words, and says how well a phrase fits."""

import math
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import regex
import torch

from paraphrase_engine.english.spans import phrase_key
from paraphrase_engine.inference.devices import Backend
from paraphrase_engine.inference.networks.t5 import T5, Prefix, Tree
from paraphrase_engine.phrases.signals.names import Signals
from paraphrase_engine.phrases.slot import TAILS, Slot

_BEAM = 14
_LONGEST = 7
_WORD_PIECE = regex.compile(r"▁?[A-Za-z]+|[-'▁]")


class Infiller:
    """The gap takes in the slot's article and tail, so that neither counts against a phrase.

    With `echo`, the model reads the whole sentence first, and so writes close variants of it.
    """

    def __init__(self, folder: Path, backend: Backend, *, echo: bool) -> None:
        self.t5, self.echo = T5(folder, backend), echo
        vocabulary = self.t5.tokenizer.get_vocab()
        self._gap, self._end = vocabulary["<extra_id_0>"], vocabulary["<extra_id_1>"]
        self._root = (self.t5.config["decoder_start_token_id"], self._gap)
        self._only_words = torch.full((len(self.t5.words),), -math.inf)
        self._only_words[[n for t, n in vocabulary.items() if _WORD_PIECE.fullmatch(t)]] = 0
        self._tails = [(*self.t5.ids(tail), self._end)[0] for tail in TAILS]
        self._tree = lru_cache(maxsize=1)(self._read)

    def forget(self) -> None:
        self._tree.cache_clear()

    def _read(self, slot: Slot) -> Tree:
        framed, ids = slot.in_a_sentence(), self.t5.ids
        first = framed.before + framed.phrase + framed.after if self.echo and not slot.bare else ""
        before = ids(f"{first} {framed.before.removesuffix(slot.article)}".strip())
        after = ids(framed.past_tail.strip() or ".")
        return Tree(self.t5, [*before, self._gap, *after, self.t5.config["eos_token_id"]])

    def _output(self, slot: Slot, phrase: str) -> Prefix:
        return (*self._root, *self.t5.ids(slot.with_article(phrase))[:32])

    def write(self, slot: Slot) -> dict[str, float]:
        """Fillers by beam search, as keys with their log-probabilities, likeliest first."""
        tree, beam = self._tree(slot), {self._root: 0.0}
        own = len(self._output(slot, f"{slot.phrase} {slot.tail}")) - len(self._root)
        ended: dict[Prefix, float] = {}
        for _ in range(min(own + 2, _LONGEST)):
            tree.grow(beam)
            prefixes = list(beam)
            scores = torch.stack([tree.after[each] + beam[each] for each in prefixes])
            ended.update(zip(prefixes, scores[:, self._end].tolist(), strict=True))
            values, places = (scores + self._only_words).flatten().topk(_BEAM)
            beam = {
                (*prefixes[place // scores.shape[1]], place % scores.shape[1]): value
                for value, place in zip(values.tolist(), places.tolist(), strict=True)
            }
        written: dict[str, float] = {}
        for output, score in sorted(ended.items(), key=lambda pair: -pair[1]):
            key = phrase_key(self.t5.tokenizer.decode(output[len(self._root) :]))
            if key and score > -16:
                written.setdefault(key, round(score, 2))
        return written

    def fit(self, slot: Slot, phrases: Sequence[str]) -> list[Signals]:
        """Log-probabilities: of each phrase's `words`, and of going `on` to the end of the gap.

        Where the slot has a tail, also of the likeliest `other` one, number `other_tail` of TAILS.
        """
        tree, tail = self._tree(slot), tuple(self.t5.ids(slot.tail))
        outputs = [self._output(slot, phrase) for phrase in phrases]
        tree.grow(output + tail for output in outputs)

        def chance(output: Prefix, start: int) -> float:
            return sum(float(tree.after[output[:n]][output[n]]) for n in range(start, len(output)))

        fits = []
        for output in outputs:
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

    def ends_after(self, slot: Slot, phrase: str, tail: str) -> float:
        """The log-probability that the sentence resumes after a phrase and a new tail."""
        tree, output = self._tree(slot), (*self._output(slot, phrase), *self.t5.ids(tail))
        tree.grow([output])
        return float(tree.after[output][self._end])
