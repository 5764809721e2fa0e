"""Where a model runs, and in what precision."""

import logging
from dataclasses import dataclass
from typing import Literal

import torch

from paraphrase_engine.inference.machine import has_int8_kernels

Precision = Literal["float32", "int8"]

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Backend:
    device: torch.device
    # Of the encoders. Where they are in float32, the far larger backbone is in bfloat16.
    precision: Precision
    # Why this is not the device that was asked for.
    note: str = ""

    @property
    def is_cpu(self) -> bool:
        return self.device.type == "cpu"


def cpu_backend(note: str = "") -> Backend:
    return Backend(torch.device("cpu"), "int8" if has_int8_kernels() else "float32", note)


def fall_back(device: object, error: Exception) -> Backend:
    cause = str(error).strip().partition("\n")[0][:200].rstrip(".") or type(error).__name__
    note = f"The device {device} cannot be used ({cause}), so the CPU does its work."
    logger.warning(note)
    return cpu_backend(note)


def choose_backend(wish: str) -> Backend:
    """`wish` is "cpu", "cuda", "cuda:N", or "auto" for an NVIDIA card if there is one."""
    if wish == "cpu" or (wish == "auto" and not torch.cuda.is_available()):
        return cpu_backend()
    name = "cuda" if wish == "auto" else wish
    try:
        # A card that is too old for this torch, or full, is "available" all the same.
        trial = torch.ones(8, 8, device=name)
        (trial @ trial).sum().item()
    except (RuntimeError, AssertionError) as error:  # The latter from a torch without CUDA.
        return fall_back(name, error)
    return Backend(trial.device, "float32")
