"""Seeded orders. They rest on SHA-256 alone, so a seed gives the same order in every release."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")

FORM_ORDERS = ("AB", "BA")


@dataclass(frozen=True)
class Allocation:
    arm: int
    form_order: str


def shuffled(items: Iterable[T], *seed: object) -> list[T]:
    """An item's place depends only on itself and the seed, so removing one moves no other."""
    prefix = "|".join(map(str, seed))
    return sorted(items, key=lambda item: hashlib.sha256(f"{prefix}|{item}".encode()).digest())


def allocation(*, seed: str, stratum: str, position: int, arms: int) -> Allocation:
    """What the student at `position` (from 0) in a stratum gets.

    Each block holds every arm once. An arm that had one order of forms in an even block has the
    other in the next. Within a stratum, arm sizes never differ by more than one, nor do an arm's
    two orders.
    """
    block, place = divmod(position, arms)
    arm = shuffled(range(arms), seed, stratum, "arms", block)[place]
    orders = shuffled(FORM_ORDERS, seed, stratum, "forms", block // 2, arm)
    return Allocation(arm, orders[block % 2])
