"""BERT and RoBERTa."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from paraphrase_engine.inference.devices import Backend
from paraphrase_engine.inference.networks.checkpoint import Checkpoint

WORDS = "embeddings.word_embeddings"
Ids = Sequence[int]
# (layer, queries, keys, values) -> mixed values. Each is (tokens, heads, head width).
Attend = Callable[[int, Tensor, Tensor, Tensor], Tensor]


@dataclass(frozen=True)
class Encoded:
    """One text's pass, kept so that other tokens can be tried in it."""

    states: list[Tensor]  # for the embeddings and each layer: (tokens, width)
    keys: list[Tensor]
    values: list[Tensor]


def attention(queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor | None) -> Tensor:
    """Over (batch, tokens, heads, head width)."""
    queries, keys, values = (each.transpose(1, 2) for each in (queries, keys, values))
    return functional.scaled_dot_product_attention(queries, keys, values, mask).transpose(1, 2)


class Bert:
    def __init__(self, folder: Path, backend: Backend) -> None:
        self.checkpoint = file = Checkpoint(folder, ("bert", "roberta"), backend)
        self.tokenizer, self.device = file.tokenizer, file.device
        self.heads = file.config["num_attention_heads"]
        self.words = file.table(f"{WORDS}.weight")
        first = file.config["pad_token_id"] + 1 if file.config["model_type"] == "roberta" else 0
        positions = file.tensor("embeddings.position_embeddings.weight")[first:]
        self.positions = positions + file.tensor("embeddings.token_type_embeddings.weight")[0]
        self.first_norm = file.norm("embeddings.LayerNorm")
        self.layers = [
            (
                file.linear(*(f"{at}.attention.self.{part}" for part in ("query", "key", "value"))),
                file.linear(f"{at}.attention.output.dense"),
                file.norm(f"{at}.attention.output.LayerNorm"),
                file.linear(f"{at}.intermediate.dense"),
                file.linear(f"{at}.output.dense"),
                file.norm(f"{at}.output.LayerNorm"),
            )
            for at in (f"encoder.layer.{n}" for n in range(file.config["num_hidden_layers"]))
        ]

    def ids(self, text: str) -> list[int]:
        return self.tokenizer.encode(text, add_special_tokens=False).ids

    def _run(self, sequences: Sequence[Ids], start: int, attend: Attend) -> list[Tensor]:
        """The sequences lie end to end, so that no padding goes through the linear layers."""
        positions = [start + offset for ids in sequences for offset in range(len(ids))]
        states = [self.first_norm(self.words[list(chain(*sequences))] + self.positions[positions])]
        for number, (project, merge, norm, widen, narrow, last_norm) in enumerate(self.layers):
            rows = states[-1]
            mixed = attend(number, *project(rows).view(len(rows), 3, self.heads, -1).unbind(1))
            rows = norm(rows + merge(mixed.reshape(len(rows), -1)))
            states.append(last_norm(rows + narrow(functional.gelu(widen(rows)))))
        return states

    def encode(self, ids: Ids) -> Encoded:
        kept_keys, kept_values = [], []

        def attend(_: int, queries: Tensor, keys: Tensor, values: Tensor) -> Tensor:
            kept_keys.append(keys)
            kept_values.append(values)
            return attention(queries[None], keys[None], values[None], None)

        return Encoded(self._run([ids], 0, attend), kept_keys, kept_values)

    def encode_each(
        self, sequences: Sequence[Ids], layers: Sequence[int] = (-1,)
    ) -> tuple[Tensor, ...]:
        """The states of some layers side by side, (tokens, width), for each of several texts."""
        lengths = torch.tensor([len(ids) for ids in sequences], device=self.device)
        offsets = torch.arange(int(lengths.max()), device=self.device)
        real = offsets < lengths[:, None]  # (batch, longest)
        rows = ((lengths.cumsum(0) - lengths)[:, None] + offsets) * real

        def attend(_: int, queries: Tensor, keys: Tensor, values: Tensor) -> Tensor:
            return attention(queries[rows], keys[rows], values[rows], real[:, None, None])[real]

        states = self._run(sequences, 0, attend)
        return torch.cat([states[n] for n in layers], 1).split(lengths.tolist())

    def try_in_place(
        self, text: Encoded, start: int, fillers: Sequence[Ids], seen: Sequence[int]
    ) -> list[Tensor]:
        """States of fillers that each stand at `start` and see themselves and the tokens `seen`.

        The text does not react to them, so a filler costs its own tokens and no more.
        """
        owners = torch.tensor([n for n, ids in enumerate(fillers) for _ in ids], device=self.device)
        mask = functional.pad(owners[:, None] == owners, (len(seen), 0), value=True)
        shared = torch.tensor(seen, device=self.device)

        def attend(layer: int, queries: Tensor, keys: Tensor, values: Tensor) -> Tensor:
            keys = torch.cat([text.keys[layer][shared], keys])
            values = torch.cat([text.values[layer][shared], values])
            return attention(queries[None], keys[None], values[None], mask)

        return self._run(fillers, start, attend)
