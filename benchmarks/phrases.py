"""Speed and answers of the `context` models, in each precision against float32.

python -m benchmarks.phrases LIBRARY_DIR QUESTIONS.jsonl [--limit N] [--profile]
"""

import argparse
import os
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from django.conf import settings

from paraphrase_engine.evaluation.phrase_baseline import Baseline
from paraphrase_engine.evaluation.phrase_benchmark import as_shown, run
from paraphrase_engine.inference.devices import Precision, cpu_backend
from paraphrase_engine.inference.downloads import fetch_snapshot
from paraphrase_engine.inference.loader import Snapshots
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.library.store import Store
from paraphrase_engine.phrases.answers import Method
from paraphrase_engine.phrases.models import Models
from paraphrase_engine.phrases.suggester import Suggester
from paraphrase_engine.training.phrases.benchmark_files import Item, read_benchmark


def compare_precisions(library: Library, snapshots: Snapshots, items: list[Item]) -> None:
    exact: list[list[str]] = []
    for precision in get_args(Precision):
        started = time.monotonic()
        backend = replace(cpu_backend(), precision=precision)
        suggester = Suggester(library, Models.load(snapshots, backend))
        loading = time.monotonic() - started
        found = run("", items, {precision: as_shown(suggester, Method.CONTEXT)})[precision]
        exact = exact or found.answers
        pairs = list(zip(exact, found.answers, strict=True))
        first = statistics.mean(one[:1] == other[:1] for one, other in pairs)
        kept = sum(len({*one[:5]} & {*other[:5]}) for one, other in pairs)
        print(
            f"{precision}: loaded in {loading:.0f} s, "
            f"median {1000 * statistics.median(found.seconds):.0f} ms, same first {first:.0%}, "
            f"same top five {kept / sum(len(one[:5]) for one in exact):.0%}"
        )


def profile(library: Library, snapshots: Snapshots, items: list[Item]) -> None:
    """In processor time, which a busy machine changes less. Run it with OMP_NUM_THREADS=1."""
    models, spent = Models.load(snapshots), defaultdict[str, list[float]](list)
    answer = as_shown(Suggester(library, models), Method.CONTEXT)
    answer(items[0].text, items[0].span)

    def timed(name: str, work: Callable) -> Callable:
        def run_it(*given: Any) -> Any:
            started, result = time.process_time(), work(*given)
            spent[name].append(1000 * (time.process_time() - started))
            return result

        return run_it

    for name in ("gap_filler.fillers", "gap_filler.compare", "entailment.compare"):
        model, method = getattr(models, name.split(".")[0]), name.split(".")[1]
        setattr(model, method, timed(name, getattr(model, method)))
    baseline = Baseline(snapshots["gap_filler"].folder).answer
    run("", items, {"": timed("look-up", answer), "baseline": timed("baseline", baseline)})
    for name, times in spent.items():
        print(f"{name}: {sum(times) / len(items):.0f} ms for each look-up")
    ratio = statistics.median(spent["look-up"]) / statistics.median(spent["baseline"])
    print(f"Median against the baseline's: {ratio:.2f}")


def default_snapshots() -> Snapshots:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "prefer_web.settings")
    return {role: fetch_snapshot(name) for role, name in settings.PHRASE_MODELS.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path)
    parser.add_argument("questions", type=Path)
    parser.add_argument("--limit", type=int, default=40)
    parser.add_argument("--profile", action="store_true", help="time each model instead")
    options = parser.parse_args()
    items = read_benchmark(options.questions, options.limit)
    measure = profile if options.profile else compare_precisions
    measure(Store(options.library).current(), default_snapshots(), items)


if __name__ == "__main__":
    main()
