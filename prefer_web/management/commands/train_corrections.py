import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from paraphrase_engine.inference.loader import Loader
from prefer_web.cli import PreferCommand
from prefer_web.core.outputs import prepare_output
from prefer_web.library.access import console_progress
from prefer_web.library.correctors import correction_models


class Command(PreferCommand):
    help = "Fits the detector and the gates with which mistakes are corrected."
    uses_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("marked", type=Path, help="learners' tokens, each marked c or i")
        parser.add_argument(
            "--clean", nargs="+", type=Path, required=True, help="correct sentences, one to a line"
        )
        parser.add_argument(
            "--learners", type=Path, help='more sentences with verdicts: JSON lines with a "text"'
        )
        parser.add_argument("--verdicts", type=Path, help="instead of those that come with Prefer")
        parser.add_argument("--output", type=Path, required=True, help="a .safetensors file")
        parser.add_argument("--cache", type=Path, help="keep the models' outputs in this folder")

    def handle(self, *args: Any, **options: Any) -> None:
        from paraphrase_engine.evaluation.corrections import read_corrected
        from paraphrase_engine.training.corrections.lessons import Lessons
        from paraphrase_engine.training.corrections.trainer import Trainer
        from paraphrase_engine.training.corrections.verdicts import SHIPPED, read_verdicts

        output, verdicts = options["output"], read_verdicts(options["verdicts"] or SHIPPED)
        lessons = Lessons.read(options["marked"], options["clean"])
        learners = read_corrected(options["learners"]) if options["learners"] else []
        prepare_output(output, options["cache"])
        with tempfile.TemporaryDirectory() as scratch, console_progress() as progress:
            cache = options["cache"] or Path(scratch)
            trainer = Loader(
                correction_models(),
                lambda snapshots, backend: Trainer.load(snapshots, backend, cache, progress),
                settings.SENTENCE_DEVICE,
            ).load(progress)
            trainer.train(lessons, [each.text for each in learners], verdicts).save(output)
        self.stdout.write(f"To use the weights, set PREFER_CORRECTION_WEIGHTS={output.resolve()}")
