"""DeBERTa v3, whose attention also compares each token with the distance to the other."""

import math
from collections.abc import Sequence
from itertools import chain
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
        self.heads = file.config["num_attention_heads"]
        distances = file.norm("encoder.LayerNorm")(file.tensor("encoder.rel_embeddings.weight"))
        # For each layer, their queries and keys: (distances, 2, heads, head width).
        self.distances = [
            project(distances).view(len(distances), 3, self.heads, -1)[:, :2].clone()
            for project, *_ in self.layers
        ]

    def _buckets(self, length: int) -> Tensor:
        """(queries, keys) rows of `distances`. Near distances have one each; far ones share."""
        count, positions = self.config["position_buckets"], torch.arange(length)
        behind, exact = positions[:, None] - positions, count // 2
        reach = math.log((self.config["max_position_embeddings"] - 1) / exact)
        far = ((behind.abs().clamp(min=exact) / exact).log() / reach * (exact - 1)).ceil() + exact
        buckets = torch.where(behind.abs() <= exact, behind, far.long() * behind.sign())
        return (buckets + count).clamp(0, 2 * count - 1).to(self.device)

    def encode_each(
        self, sequences: Sequence[Sequence[int]], layers: Sequence[int] = (-1,)
    ) -> tuple[Tensor, ...]:
        """The states of some layers side by side, (tokens, width), for each of several texts.

        The texts lie end to end, so that no padding goes through the linear layers.
        """
        lengths = torch.tensor([len(ids) for ids in sequences], device=self.device)
        offsets = torch.arange(int(lengths.max()), device=self.device)
        real = offsets < lengths[:, None]  # (batch, longest)
        places = ((lengths.cumsum(0) - lengths)[:, None] + offsets) * real
        # A sentence uses few of the distances.
        used, buckets = self._buckets(len(offsets)).unique(return_inverse=True)
        buckets = buckets.expand(self.heads, len(sequences), -1, -1)
        ids = torch.tensor(list(chain(*sequences)))
        states = [self.first_norm(self.checkpoint.rows("embeddings.word_embeddings.weight", ids))]
        for layer, distances in zip(self.layers, self.distances, strict=True):
            project, merge, norm, widen, narrow, last_norm = layer
            rows = states[-1]
            projected = project(rows).view(len(rows), 3, self.heads, -1).permute(1, 2, 0, 3)
            queries, keys, values = projected[:, :, places]  # (heads, batch, longest, head width)
            distance_queries, distance_keys = distances[used].permute(1, 2, 3, 0)
            to_distances = (queries.flatten(1, 2) @ distance_keys).unflatten(1, real.shape)
            from_distances = (keys.flatten(1, 2) @ distance_queries).unflatten(1, real.shape)
            scores = queries @ keys.mT + to_distances.gather(3, buckets)
            scores += from_distances.gather(3, buckets.mT).mT
            scores = scores.div_(math.sqrt(3 * keys.shape[-1]))
            mixed = scores.masked_fill_(~real[:, None], -math.inf).softmax(-1) @ values
            rows = norm(rows + merge(mixed.permute(1, 2, 0, 3)[real].flatten(1)))
            states.append(last_norm(rows + narrow(functional.gelu(widen(rows)))))
        return torch.cat([states[n] for n in layers], 1).split(lengths.tolist())
