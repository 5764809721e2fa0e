"""A masked language model that reads the sentence, and then the sentence with a gap."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, chain
from pathlib import Path

import numpy as np
import regex
import torch
from torch import Tensor
from torch.nn import functional

from paraphrase_engine.errors import InputError
from paraphrase_engine.inference.devices import Backend
from paraphrase_engine.inference.networks.bert import WORDS, Bert, Encoded
from paraphrase_engine.phrases.signals.names import Fit, Probe, Signals, States
from paraphrase_engine.phrases.slot import Slot

_KEPT_FILLERS = 600
# Tokens on each side. One emoji or Chinese character can take four, and the model has 512 places.
_SIDE = 80
_LOWER_CASE_WORD = regex.compile(r"Ġ([a-z]+)")
_CAPITALISED_WORD = regex.compile(r"Ġ([A-Z][a-z]*)")
_BY_QUARTER = (
    (Fit.LIKE_SELECTION_1, Fit.LIKE_GAP_1),
    (Fit.LIKE_SELECTION_2, Fit.LIKE_GAP_2),
    (Fit.LIKE_SELECTION_3, Fit.LIKE_GAP_3),
    (Fit.LIKE_SELECTION_4, Fit.LIKE_GAP_4),
)


@dataclass(frozen=True)
class _Pass:
    ids: list[int]
    encoded: Encoded
    phrase: range
    # The tokens of the first copy of the sentence.
    sentence: range
    gap: int


class GapFiller:
    def __init__(self, folder: Path, backend: Backend) -> None:
        self.bert = bert = Bert(folder, backend)
        file, vocabulary = bert.checkpoint, bert.tokenizer.get_vocab()
        if "lm_head.bias" not in file:
            raise InputError(f"The model in {folder} is not a RoBERTa language model.")
        self._open, self._close, self._mask = (vocabulary[t] for t in ("<s>", "</s>", "<mask>"))
        self._dense, self._norm = file.linear("lm_head.dense"), file.norm("lm_head.layer_norm")
        self._vocabulary = file.linear(WORDS, bias="lm_head.bias")
        self._lower, self._capital = (
            self._whole_words(vocabulary, pattern)
            for pattern in (_LOWER_CASE_WORD, _CAPITALISED_WORD)
        )
        self._centre = file.table(f"{WORDS}.weight")[self._lower[1]].mean(0)
        self.width = len(self._centre)
        self._known = frozenset(self._lower[0])
        # A pass takes some 10 MB. A phrase's own must outlast those of its three parts.
        self._read = lru_cache(maxsize=4)(self._read_afresh)
        self._spelling = lru_cache(maxsize=50_000)(bert.ids)

    def _whole_words(
        self, vocabulary: dict[str, int], pattern: regex.Pattern
    ) -> tuple[list[str], Tensor]:
        found = sorted(
            (n, m[1].lower()) for t, n in vocabulary.items() if (m := pattern.fullmatch(t))
        )
        return [word for _, word in found], torch.tensor(
            [n for n, _ in found], device=self.bert.device
        )

    def forget(self) -> None:
        self._read.cache_clear()

    def _read_afresh(self, slot: Slot) -> _Pass:
        framed = slot.in_a_sentence()
        # A text's first word has no space before it, which would make it another token.
        before = [self._open, *self.bert.ids(framed.before.rstrip() or "Text:")[-_SIDE:]]
        phrase, after = (
            self._ids(slot, slot.phrase),
            [*self.bert.ids(framed.after)[:_SIDE], self._close],
        )
        first = [] if slot.bare else [*before, *phrase, *after]
        lead = [*first, self._close, *before[1:]] if first else before
        ids = [*lead, self._mask, *after]
        own = range(len(before), len(before) + (len(phrase) if first else 1))
        return _Pass(ids, self.bert.encode(ids), own, range(len(first or ids)), len(lead))

    def _ids(self, slot: Slot, phrase: str) -> list[int]:
        return self.bert.ids(f" {slot.cased(phrase)}")[:32]

    def _sequel(self, tail: str) -> list[int]:
        return self.bert.ids(f" {tail}")[:32] if tail else []

    def predict(self, states: Tensor) -> Tensor:
        return self._vocabulary(self._norm(functional.gelu(self._dense(states)))).log_softmax(1)

    def fillers(self, slot: Slot) -> list[dict[str, float]]:
        """The likeliest words with their log-probabilities: in the gap, and over the selection."""
        read = self._read(slot)
        words, ids = self._capital if slot.cased("a") == "A" else self._lower
        states = read.encoded.states[-1][[read.gap, read.phrase[0]]]
        if slot.article:
            states = torch.cat([states, self._after_other_article(slot, read)])
        scores = self.predict(states)[:, ids]
        if slot.article:
            # Leave out the likeliest word, a copy of the selection, to put both on one scale.
            best = scores.topk(min(50, len(words))).values
            shift = (
                best[0, 1:].logsumexp(0)
                - best[2].logsumexp(0)
                + (1 if slot.article.lower() == "an " else -1)
            )
            scores = torch.stack([scores[0].maximum(scores[2] + shift.clamp(max=0)), scores[1]])
        values, places = scores.topk(min(_KEPT_FILLERS, len(words)))
        return [
            {words[place]: round(value, 2) for place, value in zip(*row, strict=True)}
            for row in zip(places.tolist(), values.tolist(), strict=True)
        ]

    def _after_other_article(self, slot: Slot, read: _Pass) -> Tensor:
        """The gap's state after "an" for "a", or the reverse: either rules out half the words."""
        other = self.bert.ids(" a" if slot.article.lower() == "an " else " an")
        seen = [n for n in range(len(read.ids)) if n not in (read.gap - 1, read.gap)]
        filler = [*other[-1:], self._mask]
        return self.bert.try_in_place(read.encoded, read.gap - 1, [filler], seen)[-1][1:]

    def knows(self, phrase: str) -> bool:
        """Whether `fillers` could hold it at all."""
        return phrase in self._known

    def vectors(self, phrases: Sequence[str]) -> np.ndarray:
        """Unit vectors from the input embeddings, which know nothing of the sentence."""
        ids = [self._spelling(f" {phrase}") for phrase in phrases]
        flat = torch.tensor([n for each in ids for n in each], device=self.bert.device)
        starts = torch.tensor([0, *accumulate(map(len, ids))][:-1], device=self.bert.device)
        means = functional.embedding_bag(flat, self.bert.words, starts)
        return functional.normalize(means - self._centre).cpu().numpy()

    def compare(
        self, slot: Slot, wordings: Sequence[tuple[str, str]]
    ) -> list[tuple[Signals, States]]:
        """Put each phrase and tail in the selection's place, and see how the model takes them."""
        read, device = self._read(slot), self.bert.device
        start = read.phrase.start - bool(slot.article)
        last = min(read.phrase.stop + len(self._sequel(slot.tail)), read.sentence[-1])
        # Each is an article, a phrase and a sequel. The selection is first, and a plain gap last.
        parts = [
            (
                self.bert.ids(f" {slot.with_article(phrase).split()[0]}") if slot.article else [],
                self._ids(slot, phrase),
                [*self._sequel(tail), read.ids[last]],
            )
            for phrase, tail in [(slot.phrase, slot.tail), *wordings]
        ]
        parts.append((parts[0][0], [self._mask], parts[0][2]))
        fillers = [list(chain(*each)) for each in parts]
        seen = [position for position in read.sentence if not start <= position <= last]
        states = self.bert.try_in_place(read.encoded, start, fillers, seen)
        kinds = [(n, k) for n, each in enumerate(parts) for k, ids in enumerate(each) for _ in ids]
        owners, kind = torch.tensor(kinds, device=device).T
        is_its = owners == torch.arange(len(parts), device=device)[:, None]  # (fillers, tokens)
        own_tokens, sequel = is_its & (kind == 1), is_its & (kind == 2)
        lengths = own_tokens.sum(1)
        average = own_tokens / lengths[:, None]
        columns = {Fit.TOKENS: lengths.clamp(max=6).float()}
        depth = len(states) - 1
        for quarter, (like_selection, like_gap) in enumerate(_BY_QUARTER, 1):
            layer = depth * quarter // 4
            # Every state shares a few large dimensions, which would swamp the cosine.
            centre = read.encoded.states[layer][seen].median(0).values
            tokens = functional.normalize(states[layer] - centre)
            means = functional.normalize(average @ tokens)
            gap = functional.normalize(read.encoded.states[layer][read.gap] - centre, dim=0)
            columns[like_selection] = means @ means[0]
            columns[like_gap] = means @ gap
            if quarter == 3:
                shared = (means[1:-1] * means[0]).cpu().numpy()
                matches = tokens @ tokens[own_tokens[0]].T  # (tokens, the selection's tokens)
                columns[Fit.TOKENS_MATCHED] = average @ matches.amax(1)
                covered = (matches * own_tokens[:, :, None]).amax(1)
                columns[Fit.SELECTION_COVERED] = covered.mean(1)
        predicted = self.predict(states[-1])
        tried = list(chain(*fillers))
        # Trained to spot swapped-in tokens, the model doubts one that does not belong.
        doubt = (-predicted[range(len(tried)), tried]).clamp_min(1e-4).log()
        doubted, sequels = (doubt.masked_fill(~its, -20).amax(1) for its in (own_tokens, sequel))
        in_gap = average @ predicted[own_tokens[-1]][0, tried].clamp_min(-20)
        columns |= {
            Fit.DOUBTED: doubted,
            Fit.SEQUEL_DOUBTED: sequels,
            Fit.SEQUEL_DOUBT_GAIN: sequels - sequels[0],
            Fit.IN_PLAIN_GAP: in_gap,
            Fit.PLAIN_GAP_GAIN: in_gap - in_gap[0],
            Fit.RECALLS_SELECTION: (average @ predicted[:, parts[0][1]]).mean(1).clamp_min(-25),
        }
        rows = torch.stack(list(columns.values()), 1)[1:-1].tolist()
        return [
            (dict(zip(columns, row, strict=True)), {Probe.IN_PLACE: its})
            for row, its in zip(rows, shared, strict=True)
        ]
