"""DeBERTa v3, whose attention also compares each token with the distance to the other."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from paraphrase_engine.inference.devices import Backend
from paraphrase_engine.inference.networks.checkpoint import Checkpoint

_V3 = {
    "model_type": "deberta-v2",
    "relative_attention": True,
    "share_att_key": True,
    "position_biased_input": False,
    "norm_rel_ebd": "layer_norm",
    "type_vocab_size": 0,
    "max_relative_positions": -1,
    "hidden_act": "gelu",
    "pooler_hidden_act": "gelu",
}


def is_deberta_v3(config: dict[str, Any]) -> bool:
    both = config.get("pos_att_type") in (["p2c", "c2p"], ["c2p", "p2c"], "p2c|c2p")
    plain = not config.get("conv_kernel_size") and config.get("position_buckets", 0) > 0
    return both and plain and all(config.get(key) == value for key, value in _V3.items())


class Deberta:
    def __init__(self, folder: Path, backend: Backend) -> None:
        self.checkpoint = file = Checkpoint(folder, ("deberta-v2",), backend)
        self.tokenizer, self.device, self.config = file.tokenizer, file.device, file.config
        self.first_norm = file.norm("embeddings.LayerNorm")
        self.distances = file.norm("encoder.LayerNorm")(
            file.tensor("encoder.rel_embeddings.weight")
        )
        parts = ("query_proj", "key_proj", "value_proj")
        self.layers = [
            (
                file.linear(*(f"{at}.attention.self.{part}" for part in parts)),
                file.linear(f"{at}.attention.output.dense"),
                file.norm(f"{at}.attention.output.LayerNorm"),
                file.linear(f"{at}.intermediate.dense"),
                file.linear(f"{at}.output.dense"),
                file.norm(f"{at}.output.LayerNorm"),
            )
            for at in (f"encoder.layer.{n}" for n in range(file.config["num_hidden_layers"]))
        ]

    def _buckets(self, length: int) -> Tensor:
        """(queries, keys) rows of `distances`. Near distances have one each; far ones share."""
        count, positions = self.config["position_buckets"], torch.arange(length)
        behind, exact = positions[:, None] - positions, count // 2
        reach = math.log((self.config["max_position_embeddings"] - 1) / exact)
        far = ((behind.abs().clamp(min=exact) / exact).log() / reach * (exact - 1)).ceil() + exact
        buckets = torch.where(behind.abs() <= exact, behind, far.long() * behind.sign())
        return (buckets + count).clamp(0, 2 * count - 1).to(self.device)

    def _by_head(self, rows: Tensor) -> Tensor:
        """(tokens, 3 * width) -> (3, heads, tokens, head width)"""
        return rows.view(len(rows), 3, self.config["num_attention_heads"], -1).permute(1, 2, 0, 3)

    def encode(self, ids: Sequence[int]) -> Tensor:
        """The last layer's states: (tokens, width)."""
        words = self.checkpoint.rows("embeddings.word_embeddings.weight", torch.tensor(ids))
        rows = self.first_norm(words)
        # A sentence uses few of the distances, so only those are projected.
        used, buckets = self._buckets(len(ids)).unique(return_inverse=True)
        buckets = buckets.expand(self.config["num_attention_heads"], -1, -1)
        for project, merge, norm, widen, narrow, last_norm in self.layers:
            projected = self._by_head(project(torch.cat([rows, self.distances[used]])))
            queries, keys, values = projected[:, :, : len(ids)]
            distance_queries, distance_keys, _ = projected[:, :, len(ids) :]
            scores = (
                queries @ keys.mT
                + (queries @ distance_keys.mT).gather(2, buckets)
                + (distance_queries @ keys.mT).gather(1, buckets)
            )
            mixed = (scores / math.sqrt(3 * keys.shape[-1])).softmax(-1) @ values
            rows = norm(rows + merge(mixed.transpose(0, 1).flatten(1)))
            rows = last_norm(rows + narrow(functional.gelu(widen(rows))))
        return rows

    def encode_each(self, sequences: Sequence[Sequence[int]]) -> list[Tensor]:
        return [self.encode(ids) for ids in sequences]
