"""Which sentences may be put before a class, and which of them are the plainest."""

import re
from functools import cache, lru_cache
from importlib.resources import files

MOST_AWKWARD = 5
_WORD = re.compile(r"[a-z0-9]+")
_WHOLE = re.compile(r"[A-Z].*[.!?]")
_CLUTTER = re.compile(r"[\d\"()\[\];:/&*–—]|,.*,.*,|[.!?] ")
_NAME = re.compile(r"(?<!^)\b[A-Z][A-Za-z]|^(?:Tom|Mary|Sami|Layla|Ziri|Yanni)\b")
_ENDINGS = ("", "s", "es", "d", "ed", "ing", "ly")


@cache
def _unfit() -> tuple[frozenset[str], tuple[str, ...], re.Pattern[str]]:
    """Words in their regular forms; beginnings of words; and phrases."""
    lines = files(__package__).joinpath("unfit.txt").read_text(encoding="utf-8").splitlines()
    entries = [e for line in lines if line and not line.startswith("#") for e in line.split(", ")]
    words = {
        stem + ending
        for entry in entries
        if entry.isalpha()
        for stem, endings in (
            (entry, _ENDINGS if entry[-1] in "eyw" else ("", "s", "es", "ed", "ing", "ly")),
            (entry + entry[-1], ("ed", "ing")),
            (entry[:-1], {"e": ("ing",), "y": ("ies", "ied")}.get(entry[-1], ())),
        )
        for ending in endings
    }
    words |= {entry[:-1] for entry in entries if entry.endswith(".")}
    beginnings = tuple(entry[:-1] for entry in entries if " " not in entry and entry.endswith("*"))
    phrases = "|".join(entry.replace("*", r"\w*") for entry in entries if " " in entry)
    return frozenset(words), beginnings, re.compile(rf" (?:{phrases})\b")


@lru_cache(maxsize=100_000)
def _is_unfit(word: str) -> bool:
    # The dictionary is slow to load, and the web process opens libraries too.
    from paraphrase_engine.english.offensive import is_offensive

    words, beginnings, _ = _unfit()
    return word in words or word.startswith(beginnings) or is_offensive(word)


def suits_a_classroom(text: str) -> bool:
    """Nothing sexual, violent, insulting or partisan. There are always other sentences, so a
    word counts in all its senses."""
    words = _WORD.findall(text.lower())
    return not any(map(_is_unfit, words)) and not _unfit()[2].search(f" {' '.join(words)}")


def awkwardness(sentence: str) -> int:
    """From 0, for a short, plain, whole sentence that names nobody, up to `MOST_AWKWARD`."""
    words = sentence.count(" ") + 1
    faults = (
        (not 6 <= words <= 16)
        + (not 4 <= words <= 24)
        + 2 * (not _WHOLE.fullmatch(sentence))
        + bool(_CLUTTER.search(sentence))
        + bool(_NAME.search(sentence))
    )
    return min(faults, MOST_AWKWARD)
