"""A second device made of the CPU, which refuses what CUDA refuses: tensors of both in one call."""

import torch
from torch import Tensor
from torch.overrides import TorchFunctionMode
from torch.utils._pytree import tree_leaves

CARD = torch.device("cpu", 1)


def on_card(tensor):
    return not tensor.is_mkldnn and getattr(tensor.untyped_storage(), "on_card", False)


def _tensors(*values):
    return [leaf for leaf in tree_leaves(values) if isinstance(leaf, Tensor)]


def _must_agree(name, args, kwargs):
    """Indices, lengths and single numbers may stay on the CPU, and a copy may cross."""
    if name in ("__getitem__", "__setitem__"):
        indices = _tensors(args[1])
        return [args[0], *filter(on_card, indices), *_tensors(args[2:] if indices else ())]
    if name in ("_pack_padded_sequence", "_pad_packed_sequence", "lstm"):
        return _tensors(args[0], args[2:])
    if name in ("copy_", "__set__", "_has_compatible_shallow_copy_type"):
        return []
    return [tensor for tensor in _tensors(args, kwargs) if tensor.dim() or on_card(tensor)]


class PretendCard(TorchFunctionMode):
    def __torch_function__(self, func, types, args=(), kwargs=None):
        kwargs, name = kwargs or {}, func.__name__
        if func == Tensor.device.__get__:
            return CARD if on_card(args[0]) else func(*args)
        if name in ("to", "cpu"):
            moved = func(*args, **kwargs)
            given = [*args[1:], *kwargs.values(), *[torch.device("cpu")] * (name == "cpu")]
            places = [on_card(each) for each in _tensors(args[0], given)]
            places += [each == CARD for each in given if isinstance(each, torch.device)]
            moved = moved.clone() if places[0] != places[-1] else moved
            moved.untyped_storage().on_card = places[-1]
            return moved
        places = set(map(on_card, _must_agree(name, args, kwargs)))
        assert len(places) < 2, f"{name} got tensors of two devices"
        assert not (name == "numpy" and True in places), "numpy cannot read the card"
        result = func(*args, **kwargs)
        if kwargs["device"] == CARD if kwargs.get("device") else True in places:
            # The lengths of a packed sequence are always on the CPU.
            for tensor in _tensors(result[0] if "packed" in name or "padded" in name else result):
                tensor.untyped_storage().on_card = True
        return result
