"""A frozen Llama-style language model that continues one prompt in several ways at once.

All continuations live in one sequence, and a mask says which tokens each may see. So the prompt
is read and stored once, and a step for eight rewrites costs little more than a step for one.
"""

import copy
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional as F

from paraphrase_engine.errors import InputError
from paraphrase_engine.inference.devices import Backend
from paraphrase_engine.inference.networks.checkpoint import Checkpoint, Layer

KINDS = ("llama", "smollm3", "granite")
CAPACITY = 768
# This model's outliers are far larger than an encoder's.
INT8_BLOCK = 64
EMBEDDINGS = "model.embed_tokens"
_LINEARS = {
    "qkv": ("self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj"),
    "out": ("self_attn.o_proj",),
    "gate_up": ("mlp.gate_proj", "mlp.up_proj"),
    "down": ("mlp.down_proj",),
}


class Block:
    def __init__(self, file: Checkpoint, number: int) -> None:
        config, at = file.config, f"model.layers.{number}"
        # SmolLM3 has layers without positions, and Granite has scales of its own.
        self.turns = "no_rope_layers" not in config or config["no_rope_layers"][number]
        self.scale = config.get("attention_multiplier")
        self.share = config.get("residual_multiplier", 1)
        self.heads, self.key_heads = config["num_attention_heads"], config["num_key_value_heads"]
        self.epsilon = config["rms_norm_eps"]
        self.attention_norm = file.tensor(f"{at}.input_layernorm.weight")
        self.mlp_norm = file.tensor(f"{at}.post_attention_layernorm.weight")
        # The stored weights behind each linear layer.
        self.names = {key: [f"{at}.{name}" for name in its] for key, its in _LINEARS.items()}
        self.linears = {key: file.linear(*names) for key, names in self.names.items()}

    def with_linears(self, linears: dict[str, Layer]) -> "Block":
        changed = copy.copy(self)
        changed.linears = linears
        return changed

    def __call__(self, x: Tensor, memory: Tensor, cos: Tensor, sin: Tensor, mask: Tensor) -> Tensor:
        (new, end), (qkv, out, gate_up, down) = mask.shape, map(self.linears.__getitem__, _LINEARS)
        normed = F.rms_norm(x, x.shape[-1:], self.attention_norm, self.epsilon)
        heads = qkv(normed).view(new, self.heads + 2 * self.key_heads, -1).transpose(0, 1)
        turned = heads[: -self.key_heads]  # queries and keys: [heads, new, head size]
        if self.turns:
            turned = turned * cos + turned.roll(turned.shape[-1] // 2, -1) * sin
        fresh = torch.stack([turned[self.heads :], heads[-self.key_heads :]])
        memory[:, :, end - new : end] = fresh.detach()
        seen = memory[:, :, :end].float()
        if fresh.requires_grad:
            seen[:, :, -new:] = fresh
        keys, values = seen[:, None]
        queries = turned[None, : self.heads]
        attended = F.scaled_dot_product_attention(
            queries, keys, values, mask, scale=self.scale, enable_gqa=True
        )
        x = x.add(out(attended[0].transpose(0, 1).reshape(new, -1)), alpha=self.share)
        normed = F.rms_norm(x, x.shape[-1:], self.mlp_norm, self.epsilon)
        gate, up = gate_up(normed).chunk(2, dim=-1)
        return x.add(down(F.silu(gate) * up), alpha=self.share)


class Llama:
    """Holds what it has read, so one thread uses it at a time."""

    def __init__(self, folder: Path, backend: Backend) -> None:
        file = Checkpoint(folder, KINDS, backend, block=INT8_BLOCK, dtype=torch.bfloat16)
        config, device = file.config, file.device
        rope = config.get("rope_parameters", config)
        scaled = config.get("rope_scaling") or rope.get("rope_type", "default") != "default"
        if scaled or not config.get("tie_word_embeddings"):
            raise InputError(
                f"The model in {folder} must have tied embeddings and plain rotary positions."
            )
        self.checkpoint, self.tokenizer, self.device = file, file.tokenizer, device
        self.width = config["hidden_size"]
        self.epsilon = config["rms_norm_eps"]
        self.head_scale = 1 / config["logits_scaling"] if "logits_scaling" in config else 1
        self.head = file.linear(EMBEDDINGS, scale=self.head_scale)
        self.embed = partial(file.rows, f"{EMBEDDINGS}.weight")
        self.norm = file.tensor("model.norm.weight")
        self.blocks = [Block(file, n) for n in range(config["num_hidden_layers"])]
        size = self.width // config["num_attention_heads"]
        # The keys and the values of each block.
        shape = (len(self.blocks), 2, config["num_key_value_heads"], CAPACITY, size)
        self.memory = torch.empty(shape, dtype=torch.float16, device=device)
        self.frequencies = rope["rope_theta"] ** -(torch.arange(0, size, 2, device=device) / size)
        # For each token read: its continuation (-1 in the prompt, which all may see) and position.
        self.branches = torch.empty(0, dtype=torch.long, device=device)

    def twin(self, capacity: int) -> "Llama":
        """The same weights, with a memory of their own for `capacity` tokens."""
        twin, (*outer, _, size) = copy.copy(self), self.memory.shape
        twin.memory = self.memory.new_empty((*outer, capacity, size))
        twin.branches = self.branches[:0]
        return twin

    def open_with(self, tokens: Sequence[int]) -> None:
        """Read the tokens that every prompt begins with. In int8, the outcome is kept on disk."""
        opening = self.memory[..., : len(tokens), :]

        def read() -> list[bytes]:
            self.rewind(0)
            self.read(torch.tensor(tokens, device=self.device))
            return [opening.cpu().numpy().tobytes()]

        if self.checkpoint.backend.precision != "int8":
            read()
            return
        name = (list(tokens), self.checkpoint.config, INT8_BLOCK)
        (kept,) = self.checkpoint.conversions.kept(name, read)
        opening.copy_(kept.view(opening.dtype).view(opening.shape))
        self.branches = torch.full((len(tokens),), -1)

    def rewind(self, length: int) -> None:
        """Forget all but the first tokens."""
        self.branches = self.branches[:length]

    def retract(self, last: int, but_for: Sequence[int]) -> None:
        """Forget the last tokens read, but for those at some places among them."""
        start = len(self.branches) - last
        kept = torch.tensor(sorted(but_for), dtype=torch.long, device=self.device) + start
        self.branches = torch.cat([self.branches[:start], self.branches[kept]])
        self.memory[..., start : len(self.branches), :] = self.memory[..., kept, :]

    def read(
        self, tokens: Tensor, branches: Tensor | None = None, *, blocks: Sequence[Block] = ()
    ) -> Tensor:
        """Add tokens to the prompt, or each to its branch. Returns [tokens, width] states.

        `blocks` stand in for the model's own, for these tokens.
        """
        new = torch.full_like(tokens, -1) if branches is None else branches
        self.branches = torch.cat([self.branches, new])
        related = (self.branches == -1) | (self.branches == new[:, None])
        visible = related.tril(len(self.branches) - len(new))  # [new, all]
        angles = (visible.sum(dim=1, keepdim=True) - 1) * self.frequencies
        cos, sin = angles.cos().repeat(1, 2), torch.cat([-angles.sin(), angles.sin()], dim=1)
        x = self.embed(tokens) * self.checkpoint.config.get("embedding_multiplier", 1)
        mask = visible.float().log()
        for block, memory in zip(blocks or self.blocks, self.memory, strict=True):
            x = block(x, memory, cos, sin, mask)
        return F.rms_norm(x, x.shape[-1:], self.norm, self.epsilon)
