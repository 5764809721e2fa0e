"""Where the points of a small line chart stand. gradebook/chart.html draws it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

# Within the template's 320 by 150.
LEFT, RIGHT, TOP, BOTTOM = 56, 304, 12, 124


class Reading(NamedTuple):
    at: datetime
    name: str
    value: float


class Point(NamedTuple):
    x: int
    y: int
    reading: Reading


@dataclass(frozen=True)
class Chart:
    title: str
    unit: str
    points: Sequence[Point]
    # (y, value) of each level line.
    levels: Sequence[tuple[int, int]]

    @property
    def digits(self) -> int:
        return 0 if self.unit == "%" else 1


def top_for(values: Iterable[float | None]) -> int:
    """An even number, so that the middle line's is whole too."""
    return 2 * max(1, math.ceil(max(filter(None, values), default=0) / 2))


def draw(title: str, readings: Sequence[Reading], top: int, unit: str = "") -> Chart:
    """In order and evenly apart: on a true time axis, a draft and its revision would merge."""

    def y(value: float) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * min(value / top, 1))

    def x(place: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * (place / (len(readings) - 1) if readings[1:] else 0.5))

    points = [Point(x(place), y(each.value), each) for place, each in enumerate(readings)]
    return Chart(title, unit, points, [(y(level), level) for level in (0, top // 2, top)])
