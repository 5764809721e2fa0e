"""The two files of learners' sentences that the shipped training data refers to."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any


def add_corpora(parser: ArgumentParser) -> None:
    parser.add_argument("marked", type=Path, help="learners' tokens, each marked c or i")
    parser.add_argument("learners", type=Path, help='more sentences: JSON lines with a "text"')


def read_corpora(options: dict[str, Any]) -> list[str]:
    from paraphrase_engine.evaluation.corrections import read_corrected
    from paraphrase_engine.training.corrections.texts import read_marked

    marked = [each.text for each in read_marked(options["marked"])]
    return marked + [each.text for each in read_corrected(options["learners"])]
