"""Ready-made tables: Moses, PPDB and Meteor."""

import math
import re
from collections.abc import Iterator

from paraphrase_engine.library.files import InputFile
from paraphrase_engine.library.formats.reader import Reader
from paraphrase_engine.library.keys import detokenise, table_key

_PPDB_LINE = re.compile(r"\[\S+\]\s+\|\|\|.*\|\|\|.*\|\|\|.*=")
# Both releases give -ln P(paraphrase | phrase), 1.0 under the first name and 2.0 under the second.
_PPDB_COST = re.compile(r"(?:^|\s)(?:p\(e\|f\)|-logp\(e2\|e1\))=(\d+(?:\.\d+)?(?:[eE]-?\d+)?)")
_SLOT = r"\[[^\]\s]+,\d\]"
_PPDB_RULE = re.compile(rf"((?:{_SLOT} )*)(.*?)((?: {_SLOT})*)")
_METEOR_WEIGHT = re.compile(r"[01](?:\.\d+)?|\d(?:\.\d+)?[eE]-\d+").fullmatch


def moses_entry(line: str) -> tuple[str, str, float, float] | None:
    """(a, b, P(a | b), P(b | a)), or None if the line is not "a ||| b ||| scores"."""
    fields = line.split("|||")
    # Tables from before 2009 hold two alignments, in brackets, ahead of the scores.
    scores = next((field.split() for field in fields[2:] if "(" not in field), [])
    try:
        numbers = [float(score) for score in scores]
    except ValueError:
        return None
    if len(numbers) not in (4, 5) or not (0 <= numbers[0] <= 1.001 and 0 <= numbers[2] <= 1.001):
        return None
    return " ".join(fields[0].split()), " ".join(fields[1].split()), numbers[0], numbers[2]


def read_moses(
    reader: Reader, file: InputFile, english_side: int
) -> Iterator[tuple[str, str, float, float]]:
    """(English key e, foreign phrase f, P(f | e), P(e | f))"""
    for number, line in reader.lines(file):
        if entry := moses_entry(line):
            foreign, english, to_foreign, to_english = entry
            if english_side == 0:
                english, foreign, to_english, to_foreign = entry
            if (key := table_key(english)) and (foreign := detokenise(foreign)):
                yield key, foreign, to_foreign, to_english
        elif line.strip():
            cause = "expected phrase ||| phrase ||| 4 or 5 scores, with probabilities up to 1"
            reader.skip(file, number, cause)


def is_ppdb(line: str) -> bool:
    return bool(_PPDB_LINE.match(line[:2000].strip()))


def _without_slots(phrase: str, paraphrase: str) -> tuple[str, str]:
    """A rule whose slots stand outside its words, alike on both sides, is a pair of phrases."""
    if "[" in phrase:
        a, b = _PPDB_RULE.fullmatch(phrase), _PPDB_RULE.fullmatch(paraphrase)
        if a and b and a.group(1, 3) == b.group(1, 3):
            return a[2], b[2]
    return phrase, paraphrase


def read_ppdb(reader: Reader, file: InputFile) -> Iterator[tuple[str, str, float]]:
    for number, line in reader.lines(file):
        fields = [field.strip() for field in line.split("|||")]
        if len(fields) >= 4 and (cost := _PPDB_COST.search(fields[3])):
            phrase, paraphrase = map(table_key, _without_slots(fields[1], fields[2]))
            # PPDB 2.0 labels opposites "Exclusion".
            if phrase and paraphrase and fields[-1] != "Exclusion":
                yield phrase, paraphrase, math.exp(-float(cost[1]))
        elif line.strip():
            cause = "expected [tag] ||| phrase ||| paraphrase ||| features, with a probability"
            reader.skip(file, number, cause)


def is_meteor(lines: list[str]) -> bool:
    weights = sum(bool(_METEOR_WEIGHT(line.strip())) for line in lines)
    return 0.25 * len(lines) <= weights <= 0.45 * len(lines)


def read_meteor(reader: Reader, file: InputFile) -> Iterator[tuple[str, str, float]]:
    """An entry is three lines: P(paraphrase | phrase), phrase, paraphrase."""
    cause = "expected a probability, then a phrase and a paraphrase, each on its own line"
    entry: list[str] = []
    number = 0
    for number, line in reader.lines(file):
        # A probability where a phrase should be starts the next entry, so one lost line costs
        # one entry. Phrases such as "1" and "0.5" are short.
        if entry and line[:2] == "0." and len(line) > 5 and _METEOR_WEIGHT(line):
            reader.skip(file, number - len(entry), cause)
            entry = [line]
        elif len(entry) == 2:
            if (phrase := table_key(entry[1])) and (paraphrase := table_key(line)):
                yield phrase, paraphrase, min(float(entry[0]), 1.0)
            entry = []
        elif entry or _METEOR_WEIGHT(line):
            entry.append(line)
        elif line:
            reader.skip(file, number, cause)
    if entry:
        reader.skip(file, number, "the file ends in the middle of an entry")
