"""How much of what `context` shows is usable, by the verdicts on the test part.

python -m benchmarks.phrase_reading LIBRARY_DIR FILE.jsonl...
"""

import argparse
import statistics
from collections.abc import Sequence
from pathlib import Path

from benchmarks.phrases import default_snapshots
from paraphrase_engine.library.store import Store
from paraphrase_engine.phrases.models import Models
from paraphrase_engine.phrases.suggester import Suggester
from paraphrase_engine.training.phrases.verdicts import TEST, Verdicts, hashed_verdicts


def report(name: str, suggester: Suggester, items: Sequence[Verdicts]) -> None:
    """A suggestion that nobody has read counts as unusable."""
    lists = [
        [
            (each.doubtful, item.on(each.text))
            for each in suggester.suggest(item.text, item.span.start, item.span.end).suggestions[:3]
        ]
        for item in items
    ]
    shown = [pair for each in lists for pair in each]
    print(f"{len(items)} {name}; {sum(usable is None for _, usable in shown)} suggestions unread")
    shares: dict[str, Sequence[bool | None]] = {
        "Unmarked, and usable": [usable for doubtful, usable in shown if not doubtful],
        "Less sure, and usable": [usable for doubtful, usable in shown if doubtful],
        "Lists with an unmarked one": [any(not doubtful for doubtful, _ in each) for each in lists],
        "Lists with one usable": [any(usable for _, usable in each) for each in lists],
        "Lists with two usable": [sum(bool(usable) for _, usable in each) > 1 for each in lists],
    }
    for label, hits in shares.items():
        print(f"  {label}: {statistics.fmean(map(bool, hits or [False])):.1%} of {len(hits)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path)
    parser.add_argument("corpora", nargs="+", type=Path, help="files that hold the test sentences")
    options = parser.parse_args()
    suggester = Suggester(Store(options.library).current(), Models.load(default_snapshots()))
    items = list(hashed_verdicts(TEST, options.corpora))
    report("words", suggester, [each for each in items if " " not in each.span.of(each.text)])
    report("phrases", suggester, [each for each in items if " " in each.span.of(each.text)])


if __name__ == "__main__":
    main()
