"""Runs phrase methods side by side on benchmark files, and sets out one table."""

import statistics
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from paraphrase_engine.english.spans import Span
from paraphrase_engine.evaluation.phrase_measures import answered, f_at_10, top
from paraphrase_engine.phrases.answers import Method
from paraphrase_engine.phrases.suggester import Suggester
from paraphrase_engine.progress import Progress, no_progress
from paraphrase_engine.training.phrases.benchmark_files import Item

BASELINE = "baseline"
Answerer = Callable[[str, Span], list[str]]


@dataclass
class Run:
    answers: list[list[str]] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)


def as_shown(suggester: Suggester, method: Method) -> Answerer:
    """What the editor would list, with nothing remembered from earlier look-ups."""

    def answer(text: str, span: Span) -> list[str]:
        suggester.forget()
        found = suggester.suggest(text, span.start, span.end, method=method)
        return [each.text for each in found.suggestions]

    return answer


def run(
    name: str,
    items: Sequence[Item],
    methods: Mapping[str, Answerer],
    progress: Progress = no_progress,
) -> dict[str, Run]:
    """The methods take turns at each span, so that a busy moment slows them all alike."""
    runs = {method: Run() for method in methods}
    for done, item in enumerate(items):
        progress(f"Measuring {name}", done / len(items))
        for method, answer in methods.items():
            started = time.perf_counter()
            runs[method].answers.append(answer(item.text, item.span))
            runs[method].seconds.append(time.perf_counter() - started)
    return runs


def _measures(items: Sequence[Item]) -> dict[str, Callable[[Run], float]]:
    if not any(item.gold for item in items):
        return {"3+ answers": lambda each: answered(3, each.answers)}
    if all(item.pos for item in items):
        return {"F@10": lambda each: f_at_10(items, each.answers)}
    return {
        "top-1": lambda each: top(1, items, each.answers),
        "top-5": lambda each: top(5, items, each.answers),
    }


def table(results: Sequence[tuple[str, Sequence[Item], Mapping[str, Run]]]) -> list[list[str]]:
    """Headings and rows, with a column for each method. Measures are percentages."""
    methods = list(results[0][2])
    rows = [["", *methods]]
    for name, items, runs in results:
        for measure, score in _measures(items).items():
            label = f"{name} ({len(items)}) {measure}"
            rows.append([label, *(f"{100 * score(runs[each]):.1f}" for each in methods)])
        rows.append(
            [
                f"{name} median ms",
                *(f"{1000 * statistics.median(runs[each].seconds):.0f}" for each in methods),
            ]
        )
    medians = {
        each: statistics.median(s for *_, runs in results for s in runs[each].seconds)
        for each in methods
    }
    rows.append(["All, median ms", *(f"{1000 * medians[each]:.0f}" for each in methods)])
    if BASELINE in medians:
        ratios = (f"{medians[each] / medians[BASELINE]:.2f}" for each in methods)
        rows.append(["All, median time over the baseline's", *ratios])
    return rows
