"""Slurs and obscenities, which no method suggests."""

import re
from functools import cache
from importlib.resources import files

from paraphrase_engine.english.inflection import inflect
from paraphrase_engine.english.spans import phrase_key


@cache
def _pattern() -> re.Pattern[str]:
    lines = files(__package__).joinpath("offensive.txt").read_text(encoding="utf-8").splitlines()
    entries = {e for line in lines if line and not line.startswith("#") for e in line.split(", ")}
    forms = entries | {
        form
        for entry in entries
        for tag in ("NNS", "VBZ", "VBD", "VBG")
        for form in inflect(entry, tag)
    }
    forms |= {f"{entry}s" for entry in entries if not entry.endswith("s")}
    choices = "|".join(sorted(re.escape(form).replace(r"\*", r"\w*") for form in forms))
    return re.compile(rf"\b(?:{choices})\b")


def offensive_words(text: str) -> set[str]:
    return set(_pattern().findall(phrase_key(text)))


def is_offensive(text: str) -> bool:
    return bool(offensive_words(text))
