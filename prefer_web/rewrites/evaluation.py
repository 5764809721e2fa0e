"""The subcommands of `evaluate` that measure sentence rewriting."""

import tempfile
from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from django.conf import settings

from paraphrase_engine.inference.loader import Loader, Snapshots, load_model
from paraphrase_engine.sentences.briefs import Style
from prefer_web.core.options import count
from prefer_web.library.access import console_progress, current_library
from prefer_web.rewrites.engine import judge_models, prepared_rewriter

if TYPE_CHECKING:
    from paraphrase_engine.inference.devices import Backend

SYSTEMS = ("default", "no-graph", "baseline")

T = TypeVar("T")
Table = list[list[str]]


def _load(address: str, build: Callable[[Path, "Backend"], T]) -> T:
    with console_progress() as progress:
        return load_model(address, build, progress, settings.SENTENCE_DEVICE)


def add_subcommands(add_parser: Callable[..., ArgumentParser]) -> None:
    """Each sets the option `measure`: a function from all the options to the rows of a table."""
    parser = add_parser("rewrites", help="sentence rewriting, beside a prompted baseline")
    parser.add_argument("file", type=Path, help='JSON lines with a "text"')
    parser.add_argument("--limit", type=count, default=100)
    parser.add_argument("--system", action="append", choices=SYSTEMS, help="repeatable")
    parser.add_argument("--style", choices=list(map(str, Style)), default=Style.SAME)
    parser.add_argument("--precision", choices=["bfloat16", "float32"], default="bfloat16")
    parser.add_argument("--record", type=Path, help="keep the rewrites in this folder, and resume")
    parser.set_defaults(measure=_rewrites)

    parser = add_parser("guard", help="the meaning guard, on the second half of PAWS")
    parser.add_argument("file", type=Path)
    parser.add_argument("--limit", type=count)
    parser.set_defaults(measure=_guard)

    parser = add_parser("keep", help="LSTM models from train_keep, by the paper's measures")
    parser.add_argument("file", type=Path, help="a source and its references on each line")
    parser.add_argument("models", nargs="+", type=Path)
    parser.add_argument("--graph", type=Path, required=True)
    parser.add_argument("--trained-on", nargs="+", type=Path, default=[], help="leave these out")
    parser.add_argument("--limit", type=count)
    parser.add_argument("--beam", type=count, help="search with a beam so wide, not greedily")
    parser.set_defaults(measure=_keep)


def _rewrites(options: dict[str, Any]) -> Table:
    from paraphrase_engine.evaluation import rewrites
    from paraphrase_engine.evaluation.readings import read_readings
    from paraphrase_engine.inference.entailment import Entailment

    style = Style(options["style"])

    def system(name: str) -> rewrites.System:
        if name == "baseline":
            precision = options["precision"]
            return _load(rewrites.BASELINE, lambda at, _: rewrites.prompted_baseline(at, precision))
        rewriter = prepared_rewriter()
        if name == "no-graph":
            rewriter = rewrites.without_graph(rewriter)
        return lambda sentence: rewriter.rewrite(sentence, current_library(), style=style)

    sentences = rewrites.learner_sentences(options["file"], options["limit"])
    judge = _load(rewrites.JUDGE, Entailment)
    table = [[f"{len(sentences)} sentences", *rewrites.HEADINGS]]
    with tempfile.TemporaryDirectory() as scratch:
        folder = options["record"] or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for name in options["system"] or SYSTEMS:
            record = folder / f"{name}-{style}.jsonl"
            trials = rewrites.run_trials(system(name), sentences, judge, record)
            table.append([name, *rewrites.summarise(trials, read_readings())])
    return table


def _guard(options: dict[str, Any]) -> Table:
    from paraphrase_engine.evaluation.paws import PASSED, guard_verdicts
    from paraphrase_engine.sentences.guard.judge import Judge, JudgeWeights
    from paraphrase_engine.sentences.models import load_observer

    def build(snapshots: Snapshots, backend: "Backend") -> Judge:
        weights = JudgeWeights.load(settings.REWRITE_WEIGHTS, snapshots["entailment"].digest)
        return Judge(load_observer(snapshots, backend, settings.CORRECTION_WEIGHTS)[0], weights)

    with console_progress() as progress:
        judge = Loader(judge_models(), build, settings.SENTENCE_DEVICE).load(progress)
    verdicts = guard_verdicts(options["file"], judge, options["limit"])
    true, false = verdicts[True], verdicts[False]
    kinds = dict.fromkeys([PASSED, *(kind for kind, _ in (true + false).most_common())])
    return [
        ["Verdict", f"{true.total()} true pairs", f"{false.total()} false pairs"],
        *([kind, *(f"{c[kind] / max(c.total(), 1):.1%}" for c in (true, false))] for kind in kinds),
    ]


def _keep(options: dict[str, Any]) -> Table:
    from paraphrase_engine.evaluation import keep_tables
    from paraphrase_engine.inference.devices import choose_backend
    from paraphrase_engine.sentences.keep.retrieval import TripleGraph
    from paraphrase_engine.training.keep.pairs import read_triples

    groups = keep_tables.unseen_groups(options["file"], options["trained_on"], options["limit"])
    sources = [group[0] for group in groups]
    graph = TripleGraph(read_triples(options["graph"]))
    device = choose_backend(settings.SENTENCE_DEVICE).device
    outputs = {"copy the input": [[source] for source in sources]} | {
        str(path): keep_tables.lstm_outputs(path, graph, sources, device, options["beam"] or 0)
        for path in options["models"]
    }
    bert_score = _load(keep_tables.BERT, lambda folder, _: keep_tables.BertScore(folder))
    table = [[f"{len(groups)} sentences", *keep_tables.HEADINGS]]
    for name, found in outputs.items():
        table.append([name, *(f"{x:.1f}" for x in keep_tables.measure(groups, found, bert_score))])
    return table
