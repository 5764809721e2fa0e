"""A packed oneDNN tensor as plain bytes, and back without a copy.

Packing takes longer than all the rest of a load, and torch's Python interface cannot save the
result. Its stable C interface can: this is how AOTInductor's compiled models load their weights.
"""

import ctypes
from functools import cache
from pathlib import Path

import torch
from torch import Tensor

_new_capsule = ctypes.PYFUNCTYPE(ctypes.py_object, *[ctypes.c_void_p] * 3)(
    ("PyCapsule_New", ctypes.pythonapi)
)


@cache
def _libtorch() -> ctypes.CDLL:
    return ctypes.CDLL(str(Path(torch.__file__).parent / "lib" / "libtorch_cpu.so"))


def to_bytes(packed: Tensor) -> tuple[bytes, bytes, bytes]:
    """Its content, oneDNN's description of the layout, and its shape."""
    ops = torch.ops.mkldnn
    return (
        ctypes.string_at(ops.data_ptr(packed), ops._nbytes(packed)),
        ops._get_mkldnn_serialized_md(packed).numpy().tobytes(),
        torch.tensor(packed.shape).numpy().tobytes(),
    )


def over_bytes(content: Tensor, layout: Tensor, shape: Tensor) -> Tensor:
    """An int8 tensor that reads `content` where it lies."""
    library, handle, sizes = _libtorch(), ctypes.c_void_p(), ctypes.c_void_p(shape.data_ptr())
    failed = library.aoti_torch_create_tensor_from_blob_v2(
        ctypes.c_void_p(content.data_ptr()),
        ctypes.c_int64(len(shape) // 8),
        sizes,
        sizes,  # The strides, which this layout ignores.
        ctypes.c_int64(0),
        library.aoti_torch_dtype_int8(),
        library.aoti_torch_device_type_cpu(),
        0,
        ctypes.byref(handle),
        library.aoti_torch_layout__mkldnn(),
        ctypes.c_void_p(layout.data_ptr()),
        ctypes.c_int64(len(layout)),
    )
    if failed:
        raise RuntimeError("oneDNN cannot read this layout.")
    packed = torch._C._aoti.alloc_tensor_by_stealing_from_void_ptr(_new_capsule(handle, None, None))
    # torch does not own that memory, so it must be kept for as long as the tensor is.
    packed.__dict__["content"] = content
    return packed
