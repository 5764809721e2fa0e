import tempfile
from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings

from paraphrase_engine.inference.loader import Loader
from prefer_web.cli import PreferCommand
from prefer_web.core.outputs import prepare_output
from prefer_web.library.access import console_progress
from prefer_web.rewrites.engine import judge_models
from prefer_web.rewrites.management.corpora import add_corpora, read_corpora


class Command(PreferCommand):
    help = "Fits the judge that decides which rewrites are shown."
    uses_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_corpora(parser)
        parser.add_argument("--labels", type=Path, help="instead of those that come with Prefer")
        parser.add_argument("--output", type=Path, required=True, help="a .safetensors file")
        parser.add_argument("--cache", type=Path, help="keep the models' outputs in this folder")

    def handle(self, *args: Any, **options: Any) -> None:
        from paraphrase_engine.training.rewrites.examples import SHIPPED, read_examples
        from paraphrase_engine.training.rewrites.trainer import train_judge

        texts = read_corpora(options)
        examples = list(read_examples(options["labels"] or SHIPPED, texts))
        output = options["output"]
        prepare_output(output, options["cache"])
        with tempfile.TemporaryDirectory() as scratch, console_progress() as progress:
            cache = options["cache"] or Path(scratch)
            train = partial(train_judge, examples, settings.CORRECTION_WEIGHTS, cache, progress)
            weights, report = Loader(judge_models(), train, settings.SENTENCE_DEVICE).load(progress)
        weights.save(output)
        self.stdout.write(report)
        self.stdout.write(f"To use the weights, set PREFER_REWRITE_WEIGHTS={output.resolve()}")
