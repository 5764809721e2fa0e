import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from paraphrase_engine.errors import InputError
from prefer_web.cli import PreferCommand
from prefer_web.core.options import count
from prefer_web.library.access import console_progress
from prefer_web.library.suggesters import prepared_library, prepared_models


class Command(PreferCommand):
    help = "Fits the weights with which the context method ranks paraphrases."
    uses_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "suggestions", type=Path, help='JSON lines of {"text", "start", "end", "gold"}'
        )
        parser.add_argument(
            "--edits",
            nargs="+",
            type=Path,
            default=[],
            help="tab-separated pairs of a sentence and its rewording",
        )
        parser.add_argument(
            "--sentences",
            nargs="+",
            type=Path,
            default=[],
            help="further files with sentences that the verdicts are on",
        )
        parser.add_argument(
            "--keep-rankers", action="store_true", help="take the shipped ones; fit only the judge"
        )
        parser.add_argument("--output", type=Path, required=True, help="a folder for the weights")
        parser.add_argument("--cache", type=Path, help="keep the models' outputs in this folder")
        parser.add_argument("--words", type=count, help="how many one-word spans the models read")

    def handle(self, *args: Any, **options: Any) -> None:
        from paraphrase_engine.phrases.judge.weights import Weights
        from paraphrase_engine.training.phrases import lessons as phrase_lessons
        from paraphrase_engine.training.phrases import verdicts
        from paraphrase_engine.training.phrases.memory import remembering
        from paraphrase_engine.training.phrases.trainer import Sizes, Trainer

        listed = phrase_lessons.from_suggestions(options["suggestions"])
        edits = phrase_lessons.from_edited_sentences(options["edits"])
        corpora = [options["suggestions"], *options["sentences"]]
        labelled = [*verdicts.own_verdicts(), *verdicts.hashed_verdicts(verdicts.TRAINING, corpora)]
        rankers = Weights.load() if options["keep_rankers"] else None
        sizes = Sizes(words=options["words"])
        for folder in filter(None, (options["output"], options["cache"])):
            try:
                folder.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise InputError(f"Cannot write to {folder}: {error.strerror}.") from error
        library, models = prepared_library(), prepared_models()
        with tempfile.TemporaryDirectory() as scratch, console_progress() as progress:
            cache = Path(options["cache"] or scratch) / "outputs.sqlite3"
            with remembering(models, cache) as cached:
                trainer = Trainer(library, cached, listed, edits, sizes, progress)
                weights = trainer.train(labelled, rankers)
        weights.fitted_with(models.snapshots).save(options["output"])
        self.stdout.write(
            f"To use the weights, set PREFER_PHRASE_WEIGHTS={options['output'].resolve()}"
        )
