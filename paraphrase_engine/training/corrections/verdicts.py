"""Model-labelled verdicts on edits of learners' sentences, which are known by their hashes.

A line of verdicts.txt is a sentence, and then those of its proposed edits that are right.
"""

from pathlib import Path

from paraphrase_engine.corrections.edits import Edit
from paraphrase_engine.lines import read_lines
from paraphrase_engine.training.corrections.texts import digest

SHIPPED = Path(__file__).with_name("verdicts.txt")
# Model-written, for what the corpora have too few of: collocations, false friends, unusual names.
OWN_SENTENCES = Path(__file__).with_name("sentences.txt")


def sentence_hash(sentence: str) -> str:
    return digest(sentence)[:10]


def edit_hash(edit: Edit) -> str:
    return f"{edit.first}-{edit.stop}:{digest(edit.text)[:4]}"


def read_verdicts(path: Path = SHIPPED) -> dict[str, set[str]]:
    rows = (line.split() for _, line in read_lines(path))
    return {sentence: set(right) for sentence, *right in rows}
