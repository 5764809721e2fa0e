"""Measures the meaning guard on PAWS: pairs of near-identical wording, some of another meaning."""

import random
from collections import Counter
from pathlib import Path

import regex
from tqdm import tqdm

from paraphrase_engine.english.spans import plain
from paraphrase_engine.errors import InputError
from paraphrase_engine.sentences.guard.facts import changed_fact
from paraphrase_engine.sentences.guard.judge import Judge
from paraphrase_engine.sentences.guard.pairs import Pair
from paraphrase_engine.sentences.guard.sieve import LEAST_CHANCE
from paraphrase_engine.training.keep.pairs import read_rows

PASSED = "passed"


def as_written(tokenised: str) -> str:
    """PAWS has spaces around its punctuation, and quotation marks in TeX's style."""
    text = regex.sub(r"`` ?| ?''", '"', plain(tokenised))
    return regex.sub(r" (?=[,.;:!?)%]|'s\b|n't)|(?<=\() ", "", text)


def guard_verdicts(path: Path, judge: Judge, limit: int | None) -> dict[bool, Counter]:
    """For true and for false pairs, how many passed and how many each check stopped.

    Only the file's second half counts.
    """
    rows = read_rows(path, range(3, 4), "two sentences and 0 or 1")
    if {label for _, _, label in rows} - {"0", "1"}:
        raise InputError(f"The last column of {path.name} must be 0 or 1.")
    rows = rows[len(rows) // 2 :]
    random.Random(0).shuffle(rows)
    verdicts: dict[bool, Counter] = {True: Counter(), False: Counter()}
    for first, second, label in tqdm(rows[:limit], "Checking pairs", mininterval=2):
        pair = Pair(as_written(first), as_written(second))
        verdict = changed_fact(pair.source, pair.rewrite)
        if not verdict and judge.assess(pair).chance < LEAST_CHANCE:
            verdict = "judge"
        verdicts[label == "1"][verdict or PASSED] += 1
    return verdicts
