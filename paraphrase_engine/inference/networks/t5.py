"""T5, decoding a tree of outputs: what two outputs start with is computed once."""

import math
from collections.abc import Iterable
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from paraphrase_engine.inference.devices import Backend
from paraphrase_engine.inference.networks.checkpoint import Checkpoint, Layer

Prefix = tuple[int, ...]


class T5:
    def __init__(self, folder: Path, backend: Backend) -> None:
        self.checkpoint = file = Checkpoint(folder, ("t5",), backend)
        self.tokenizer, self.device, self.config = file.tokenizer, file.device, file.config
        self.words = file.table("shared.weight")
        self.vocabulary = file.linear("shared", scale=self.config["d_model"] ** -0.5)
        self.encoder, self.decoder = (
            [self._block(side, n) for n in range(self.config["num_layers"])]
            for side in ("encoder", "decoder")
        )
        self.encoder_norm = self._norm("encoder.final_layer_norm")
        self.decoder_norm = self._norm("decoder.final_layer_norm")
        self._biases = {
            side: file.tensor(
                f"{side}.block.0.layer.0.SelfAttention.relative_attention_bias.weight"
            )
            for side in ("encoder", "decoder")
        }

    def _norm(self, name: str) -> Layer:
        weight, epsilon = (
            self.checkpoint.tensor(f"{name}.weight"),
            self.config["layer_norm_epsilon"],
        )
        return lambda rows: functional.rms_norm(rows, weight.shape, weight, epsilon)

    def _block(self, side: str, number: int) -> dict[str, Layer]:
        linear, at = self.checkpoint.linear, f"{side}.block.{number}.layer"
        last = f"{at}.{1 if side == 'encoder' else 2}"
        block = {
            "norm": self._norm(f"{at}.0.layer_norm"),
            "project": linear(*(f"{at}.0.SelfAttention.{part}" for part in "qkv")),
            "merge": linear(f"{at}.0.SelfAttention.o"),
            "last_norm": self._norm(f"{last}.layer_norm"),
            "widen": linear(f"{last}.DenseReluDense.wi"),
            "narrow": linear(f"{last}.DenseReluDense.wo"),
        }
        if side == "decoder":
            block |= {
                "cross_norm": self._norm(f"{at}.1.layer_norm"),
                "ask": linear(f"{at}.1.EncDecAttention.q"),
                "remember": linear(*(f"{at}.1.EncDecAttention.{part}" for part in "kv")),
                "cross_merge": linear(f"{at}.1.EncDecAttention.o"),
            }
        return block

    def ids(self, text: str) -> list[int]:
        return self.tokenizer.encode(text, add_special_tokens=False).ids

    def position_bias(self, side: str, queries: Tensor, keys: Tensor) -> Tensor:
        """(heads, queries, keys). Near distances have a bucket each; far ones share them."""
        ahead, count = keys - queries[:, None], self.config["relative_attention_num_buckets"]
        if side == "encoder":
            count //= 2
        exact, distance = count // 2, ahead.abs()
        reach = self.config.get("relative_attention_max_distance", 128)
        far = exact + ((distance / exact).log() / math.log(reach / exact) * exact).long()
        buckets = torch.where(distance < exact, distance, far.clamp(max=count - 1))
        if side == "encoder":
            buckets += (ahead > 0) * count
        return self._biases[side][buckets].permute(2, 0, 1).contiguous()

    def by_head(self, rows: Tensor) -> Tensor:
        """(tokens, parts * heads * head width) -> (parts, heads, tokens, head width)"""
        shape = (len(rows), -1, self.config["num_heads"], self.config["d_kv"])
        return rows.view(shape).permute(1, 2, 0, 3)

    def encode(self, ids: list[int]) -> Tensor:
        rows, positions = self.words[ids], torch.arange(len(ids), device=self.device)
        bias = self.position_bias("encoder", positions, positions)
        for block in self.encoder:
            queries, keys, values = self.by_head(block["project"](block["norm"](rows)))
            rows = _feed_forward(block, rows + block["merge"](_attend(queries, keys, values, bias)))
        return self.encoder_norm(rows)


def _attend(queries: Tensor, keys: Tensor, values: Tensor, bias: Tensor | None = None) -> Tensor:
    mask = None if bias is None else bias[None]
    mixed = functional.scaled_dot_product_attention(
        queries[None], keys[None], values[None], mask, scale=1
    )
    return mixed[0].transpose(0, 1).flatten(1)


def _feed_forward(block: dict[str, Layer], rows: Tensor) -> Tensor:
    return rows + block["narrow"](block["widen"](block["last_norm"](rows)).relu_())


class Tree:
    """The outputs for one input. `after[prefix]` is the log-probability of each next token."""

    def __init__(self, model: T5, ids: list[int]) -> None:
        self.model = model
        encoded = model.encode(ids)
        self._memory = [model.by_head(block["remember"](encoded)) for block in model.decoder]
        self._past = [memory[:, :, :0] for memory in self._memory]
        self._nodes: dict[Prefix, int] = {}
        self.after: dict[Prefix, Tensor] = {}

    def grow(self, outputs: Iterable[Prefix]) -> None:
        """Compute these outputs and all their prefixes, in one pass."""
        prefixes = dict.fromkeys(each[:n] for each in outputs for n in range(1, len(each) + 1))
        new = [prefix for prefix in prefixes if prefix not in self._nodes]
        if not new:
            return
        model = self.model
        self._nodes |= {prefix: len(self._nodes) + n for n, prefix in enumerate(new)}
        depths = torch.tensor([len(prefix) for prefix in self._nodes], device=model.device)
        links = [(n, self._nodes[p[: end + 1]]) for n, p in enumerate(new) for end in range(len(p))]
        hidden = torch.full((len(new), len(self._nodes)), -math.inf, device=model.device)
        hidden[tuple(torch.tensor(links).T)] = 0
        bias = model.position_bias("decoder", depths[-len(new) :], depths) + hidden
        rows = model.words[[prefix[-1] for prefix in new]]
        for number, block in enumerate(model.decoder):
            projected = model.by_head(block["project"](block["norm"](rows)))
            keys, values = self._past[number] = torch.cat([self._past[number], projected[1:]], 2)
            rows = rows + block["merge"](_attend(projected[0], keys, values, bias))
            queries = model.by_head(block["ask"](block["cross_norm"](rows)))[0]
            rows = rows + block["cross_merge"](_attend(queries, *self._memory[number]))
            rows = _feed_forward(block, rows)
        scores = model.vocabulary(model.decoder_norm(rows)).log_softmax(1).cpu()
        self.after.update(zip(new, scores, strict=True))
