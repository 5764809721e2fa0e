"""A frozen Llama-style language model that continues one prompt in several ways at once.

All continuations live in one sequence, and a mask says which tokens each may see. So the prompt
is read and stored once, and a step for eight rewrites costs little more than a step for one.
"""

import json
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional as F

from paraphrase_engine.inference.compact import DiskEmbedding, compact_linear, stored_weight

CAPACITY = 704


def _read(folder: Path, *names: str) -> Tensor:
    parts = [stored_weight(folder, f"model.{name}.weight") for name in names]
    return torch.cat(parts) if len(parts) > 1 else parts[0]


class _Block:
    def __init__(self, folder: Path, index: int, config: dict, device: torch.device) -> None:
        def read(*names: str) -> Tensor:
            return _read(folder, *(f"layers.{index}.{name}" for name in names))

        self.heads, self.key_heads = config["num_attention_heads"], config["num_key_value_heads"]
        self.epsilon = config["rms_norm_eps"]
        self.attention_norm = read("input_layernorm").to(device, torch.float32, copy=True)
        self.mlp_norm = read("post_attention_layernorm").to(device, torch.float32, copy=True)
        self.qkv = compact_linear(read(*(f"self_attn.{part}_proj" for part in "qkv")), device)
        self.out = compact_linear(read("self_attn.o_proj"), device)
        self.gate_up = compact_linear(read("mlp.gate_proj", "mlp.up_proj"), device)
        self.down = compact_linear(read("mlp.down_proj"), device)

    def __call__(self, x: Tensor, memory: Tensor, cos: Tensor, sin: Tensor, mask: Tensor) -> Tensor:
        new, end = mask.shape
        normed = F.rms_norm(x, x.shape[-1:], self.attention_norm, self.epsilon)
        heads = self.qkv(normed).view(new, self.heads + 2 * self.key_heads, -1).transpose(0, 1)
        turned = heads[: -self.key_heads]  # queries and keys: [heads, new, head size]
        turned = turned * cos + turned.roll(turned.shape[-1] // 2, -1) * sin
        keys, values = memory[:, None, :, :end]
        keys[..., -new:, :], values[..., -new:, :] = turned[self.heads :], heads[-self.key_heads :]
        attended = F.scaled_dot_product_attention(
            turned[None, : self.heads], keys.float(), values.float(), mask, enable_gqa=True
        )
        x = x + self.out(attended[0].transpose(0, 1).reshape(new, -1))
        normed = F.rms_norm(x, x.shape[-1:], self.mlp_norm, self.epsilon)
        gate, up = self.gate_up(normed).chunk(2, dim=-1)
        return x + self.down(F.silu(gate) * up)


class Llama:
    """Holds what it has read, so one thread uses it at a time."""

    def __init__(self, folder: Path, device: torch.device) -> None:
        config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        self.device = device
        self.width = config["hidden_size"]
        self.epsilon = config["rms_norm_eps"]
        self.head = compact_linear(_read(folder, "embed_tokens"), device)
        self.embed = DiskEmbedding(folder, "model.embed_tokens.weight")
        self.norm = _read(folder, "norm").to(device, torch.float32, copy=True)
        self.blocks = [
            _Block(folder, index, config, device) for index in range(config["num_hidden_layers"])
        ]
        size = self.width // config["num_attention_heads"]
        # The keys and the values of each block.
        shape = (len(self.blocks), 2, config["num_key_value_heads"], CAPACITY, size)
        self.memory = torch.empty(shape, dtype=torch.float16, device=device)
        theta = config.get("rope_parameters", config)["rope_theta"]
        self.frequencies = theta ** -(torch.arange(0, size, 2, device=device) / size)
        # For each token read: its continuation (-1 in the prompt, which all may see) and position.
        self.branches = torch.empty(0, dtype=torch.long, device=device)

    def rewind(self, length: int) -> None:
        """Forget all but the first tokens."""
        self.branches = self.branches[:length]

    def retract(self, last: int, but_for: Sequence[int]) -> None:
        """Forget the last tokens read, but for those at some places among them."""
        start = len(self.branches) - last
        kept = torch.tensor(sorted(but_for), dtype=torch.long, device=self.device) + start
        self.branches = torch.cat([self.branches[:start], self.branches[kept]])
        self.memory[..., start : len(self.branches), :] = self.memory[..., kept, :]

    @torch.no_grad()
    def read(self, tokens: Tensor, branches: Tensor | None = None) -> Tensor:
        """Add tokens to the prompt, or each to its branch. Returns [tokens, width] states."""
        new = torch.full_like(tokens, -1) if branches is None else branches
        self.branches = torch.cat([self.branches, new])
        related = (self.branches == -1) | (self.branches == new[:, None])
        visible = related.tril(len(self.branches) - len(new))  # [new, all]
        angles = (visible.sum(dim=1, keepdim=True) - 1) * self.frequencies
        cos, sin = angles.cos().repeat(1, 2), torch.cat([-angles.sin(), angles.sin()], dim=1)
        x, mask = self.embed(tokens), visible.float().log()
        for block, memory in zip(self.blocks, self.memory, strict=True):
            x = block(x, memory, cos, sin, mask)
        return F.rms_norm(x, x.shape[-1:], self.norm, self.epsilon)
