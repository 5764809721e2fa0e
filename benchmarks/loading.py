"""How long `suggest` and `rewrite` take to be ready on a later start, against a bare import.

Each command is given no lines, so it loads all that it needs and ends.
"""

import argparse
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence

from benchmarks.site import PREFER

COMMANDS = {
    "import torch, transformers": (sys.executable, "-c", "import torch, transformers"),
    "suggest": (*PREFER, "suggest", "--jsonl"),
    "rewrite": (*PREFER, "rewrite", "--jsonl"),
}


def timed(command: Sequence[str]) -> tuple[float, float]:
    """Seconds on the clock, and of processor time."""

    def clocks() -> tuple[float, float]:
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.perf_counter(), used.ru_utime + used.ru_stime

    before = clocks()
    subprocess.run(command, input=b"", check=True, stderr=subprocess.DEVNULL)
    after = clocks()
    return after[0] - before[0], after[1] - before[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    for command in COMMANDS.values():
        subprocess.run(command, input=b"", check=True)  # Downloads and converts, if need be.
    rounds = [[timed(command) for command in COMMANDS.values()] for _ in range(options.runs)]
    medians = [
        [statistics.median(times) for times in zip(*runs, strict=True)]
        for runs in zip(*rounds, strict=True)
    ]
    for name, (seconds, cpu) in zip(COMMANDS, medians, strict=True):
        ratio = seconds / medians[0][0]
        print(f"{name}: {seconds:.1f} s ({cpu:.1f} CPU s), {ratio:.1f} times the import")


if __name__ == "__main__":
    main()
