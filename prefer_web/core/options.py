"""Types of command-line options."""

from argparse import ArgumentTypeError


def count(text: str) -> int:
    if int(text) < 1:
        raise ArgumentTypeError("must be 1 or more")
    return int(text)


def rate(text: str) -> float:
    if not 0 < float(text) <= 1:
        raise ArgumentTypeError("must be above 0, and at most 1")
    return float(text)
