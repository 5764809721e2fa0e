"""Model-labelled verdicts on the rewrites of the test sentences. Nothing is fitted to them.

A line of readings.txt is the hash of a sentence with its rewrite, then "+" for usable or "-" from
the reader who saw no scores, and for some the same from a second reader.
"""

from pathlib import Path

from paraphrase_engine.lines import read_lines
from paraphrase_engine.training.corrections.texts import digest

SHIPPED = Path(__file__).with_name("readings.txt")


def reading_hash(sentence: str, rewrite: str) -> str:
    return digest(f"{sentence}\t{rewrite}")[:12]


def read_readings(path: Path = SHIPPED) -> dict[str, bool]:
    rows = (line.split() for _, line in read_lines(path))
    return {key: verdict == "+" for key, verdict, *_ in rows}
