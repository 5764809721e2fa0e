"""Speed and memory of `context` by number of threads, and quantised models against float32.

python -m benchmarks.phrases LIBRARY_DIR QUESTIONS.jsonl [--limit N] [--precision]
"""

import argparse
import os
import statistics
import time
from pathlib import Path

import psutil

from paraphrase_engine.evaluation.phrase_benchmark import Run, as_shown, run
from paraphrase_engine.evaluation.phrase_measures import Item, read_benchmark
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.library.store import Store
from paraphrase_engine.phrases.answers import Method
from paraphrase_engine.phrases.suggester import Suggester


def _answers(suggester: Suggester, items: list[Item]) -> Run:
    return run("", items, {"": as_shown(suggester, Method.CONTEXT)})[""]


def speed(library: Library, folders: dict[str, Path], items: list[Item]) -> None:
    from prefer_web.suggesting import load_models

    started = time.monotonic()
    suggester = Suggester(library, load_models(folders))
    print(f"Models loaded in {time.monotonic() - started:.1f} s")
    import torch

    _answers(suggester, items[:2])
    for threads in (2, 1):
        torch.set_num_threads(threads)
        seconds = _answers(suggester, items).seconds
        print(f"{threads} threads: median {1000 * statistics.median(seconds):.0f} ms")
    print(f"Memory: {psutil.Process().memory_info().rss / 1e9:.2f} GB")


def precision(library: Library, folders: dict[str, Path], items: list[Item]) -> None:
    from paraphrase_engine.phrases.models import Models

    exact: list[list[str]] = []
    for each in ("float32", "bfloat16", "int8"):
        found = _answers(Suggester(library, Models.load(folders, each)), items)
        exact = exact or found.answers
        pairs = list(zip(exact, found.answers, strict=True))
        first = statistics.mean(one[:1] == other[:1] for one, other in pairs)
        kept = sum(len({*one[:5]} & {*other[:5]}) for one, other in pairs)
        print(
            f"{each}: median {1000 * statistics.median(found.seconds):.0f} ms, same first "
            f"{first:.0%}, same top five {kept / sum(len(one[:5]) for one in exact):.0%}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path)
    parser.add_argument("questions", type=Path)
    parser.add_argument("--limit", type=int, default=40)
    parser.add_argument("--precision", action="store_true")
    options = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "prefer_web.settings")
    from prefer_web.suggesting import fetch_models

    items = read_benchmark(options.questions, options.limit)
    measure = precision if options.precision else speed
    measure(Store(options.library).current(), fetch_models(), items)


if __name__ == "__main__":
    main()
