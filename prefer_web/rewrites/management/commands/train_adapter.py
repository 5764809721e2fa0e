from argparse import ArgumentParser
from pathlib import Path
from statistics import mean
from typing import Any

from paraphrase_engine.sentences.keep.settings import ModelSettings
from prefer_web.cli import PreferCommand
from prefer_web.core.outputs import prepare_output
from prefer_web.rewrites.engine import prepared_backbone
from prefer_web.rewrites.management.corpora import add_corpora, read_corpora


class Command(PreferCommand):
    help = "Teaches the backbone to rewrite learners' sentences. Run it again to resume."
    uses_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_corpora(parser)
        add = parser.add_argument
        add("--more", type=Path, help="your own lines too: style, sentence and rewrite, with tabs")
        add("--output", type=Path, required=True, help="a .safetensors file")

    def handle(self, *args: Any, **options: Any) -> None:
        from paraphrase_engine.training.adapter.specimens import read_specimens, shipped_specimens
        from paraphrase_engine.training.adapter.trainer import TRAINING, train_adapter

        specimens = shipped_specimens(read_corpora(options))
        specimens += read_specimens(options["more"]) if options["more"] else ()
        output = options["output"]
        prepare_output(output, None)
        backbone, snapshot = prepared_backbone(adapted=False)
        settings = ModelSettings(snapshot.name, snapshot.digest)
        if losses := train_adapter(specimens, backbone, settings, TRAINING, output):
            self.stdout.write(f"The last steps' loss is {mean(losses[-50:]):.2f}.")
        self.stdout.write(f"To use the adapter, set PREFER_ADAPTER={output.resolve()}")
