from argparse import ArgumentParser
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings

from paraphrase_engine.errors import InputError
from paraphrase_engine.sentences.keep.library_graph import RELATIONS, LibraryGraph
from paraphrase_engine.sentences.keep.retrieval import TripleGraph
from paraphrase_engine.sentences.keep.settings import (
    ABLATIONS,
    PRETRAINED_MODEL,
    PRETRAINED_TRAINING,
    TrainingSettings,
)
from paraphrase_engine.training.keep.pairs import read_training_pairs, read_triples
from prefer_web.cli import PreferCommand
from prefer_web.core.options import count, rate
from prefer_web.library.access import current_library, prepare_library
from prefer_web.rewrites.engine import prepared_backbone


class Command(PreferCommand):
    help = "Train KEEP on pairs of paraphrases. Run it again to resume, or to add epochs."
    uses_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("pairs", nargs="+", type=Path, help="tab-separated paraphrases, or .jsonl substitutes")
        add("--output", type=Path, required=True, help="the .safetensors file to write")
        add("--backbone", choices=["lstm", "pretrained"], default="lstm")
        add(
            "--graph", type=Path, help="tab-separated triples (default for pretrained: the library)"
        )
        add("--without", choices=list(ABLATIONS), help="lstm: leave a part of the model out")
        add("--glove", type=Path, help="lstm: start the word embeddings from these vectors")
        add("--dev", type=Path, help="lstm: keep the epoch with the best BLEU on these pairs")
        add("--vocabulary", type=count, default=100_000, help="lstm: the most words it knows")
        add("--limit", type=count, help="use only the first so many pairs of each file")
        add("--epochs", type=count)
        add("--batch-size", type=count)
        add("--learning-rate", type=rate)
        add("--seed", type=count)

    def handle(self, *args: Any, **options: Any) -> None:
        lstm, output = options["backbone"] == "lstm", options["output"]
        if lstm and not options["graph"]:
            raise InputError("The LSTM needs --graph, a file of tab-separated triples.")
        if not lstm and (options["without"] or options["glove"] or options["dev"]):
            raise InputError("--without, --glove and --dev are for --backbone lstm.")
        if output.suffix != ".safetensors" or output.is_dir():
            raise InputError("--output must be a file name that ends in .safetensors.")
        defaults = TrainingSettings() if lstm else PRETRAINED_TRAINING
        training = replace(defaults, **{k: options[k] for k in asdict(defaults) if options[k]})
        pairs = read_training_pairs(options["pairs"], options["limit"], training.seed)
        graph = TripleGraph(read_triples(options["graph"])) if options["graph"] else None
        try:
            output.parent.mkdir(parents=True, exist_ok=True)
            if lstm and graph:
                _train_lstm(pairs, graph, training, options)
            else:
                _train_over_backbone(pairs, graph, training, output)
        except OSError as error:
            raise InputError(f"Cannot write {output}: {error.strerror}.") from None
        self.stdout.write(f"Wrote {output}")


def _train_lstm(
    pairs: list[tuple[str, str]],
    graph: TripleGraph,
    training: TrainingSettings,
    options: dict[str, Any],
) -> None:
    from paraphrase_engine.evaluation import keep_tables
    from paraphrase_engine.inference.devices import choose_backend
    from paraphrase_engine.training.keep.recipes import train_lstm

    extras = {name: options[name] for name in ("vocabulary", "without", "glove")}
    if options["dev"]:
        groups = keep_tables.unseen_groups(options["dev"], [], keep_tables.DEVELOPMENT_SAMPLE)
        extras["score"] = partial(keep_tables.development_bleu, groups)
    device = choose_backend(settings.SENTENCE_DEVICE).device
    train_lstm(pairs, graph, training, options["output"], device, **extras)


def _train_over_backbone(
    pairs: list[tuple[str, str]],
    graph: TripleGraph | None,
    training: TrainingSettings,
    output: Path,
) -> None:
    from paraphrase_engine.training.keep.recipes import train_pretrained

    if graph is None:
        prepare_library()
    backbone, snapshot = prepared_backbone()
    relations = tuple(graph.relations()) if graph else RELATIONS
    model = replace(
        PRETRAINED_MODEL,
        backbone=snapshot.name,
        backbone_digest=snapshot.digest,
        relations=relations,
    )
    knowledge = graph or LibraryGraph(current_library())
    train_pretrained(pairs, knowledge, backbone, model, training, output)
