"""Tells line ends that a PDF or an email left inside sentences from those of titles and lists."""

import regex

from paraphrase_engine.english.spans import WORD
from paraphrase_engine.english.word_classes import (
    ARTICLES,
    AUXILIARIES,
    CONJUNCTIONS,
    FUNCTION_WORDS,
    MODALS,
    POSSESSIVES,
    PREPOSITIONS,
    PRONOUNS,
)

# In characters. A shorter line was ended on purpose, and a longer one is a paragraph.
_FULL_LINE = range(40, 140)
_TITLE_WORDS = 8
_BLOCK = regex.compile(r"(?:[^\r\n]++(?:\r\n|[\r\n])?)+")
_LINE = regex.compile(r"([^\r\n]+)([\r\n]*)")
_LIST_ITEM = regex.compile(r"[•◦▪‣·●○■→]|(?:[-–—*+]|\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)])\s")
_STOP = regex.compile(r"""[.!?](?:["'”’)\]]*)(?:\s|$)""")
_NEVER_LAST = ARTICLES | POSSESSIVES | CONJUNCTIONS | {"of"}
_OF_A_CLAUSE = PRONOUNS | AUXILIARIES | MODALS


def unwrapped(text: str) -> str:
    """With spaces for the line ends inside sentences, so that every offset still holds."""
    return _BLOCK.sub(lambda block: _unwrapped_block(block[0]), text)


def _unwrapped_block(block: str) -> str:
    pieces = _LINE.findall(block)
    lines = [line.strip() for line, _ in pieces]
    in_a_list = _bare_list_items(lines)
    return "".join(
        line + (" " * len(end) if n not in in_a_list and _runs_on(lines, n) else end)
        for n, (line, end) in enumerate(pieces)
    )


def _bare_list_items(lines: list[str]) -> set[int]:
    """Short lines with no bullets: those after a colon, or two or more that reach no full stop."""
    items: set[int] = set()
    first = 0
    for n, line in enumerate([*lines, ""]):
        if 0 < len(line) < _FULL_LINE.start and not _STOP.search(line) and line[-1] != ":":
            continue
        is_announced = first > 0 and lines[first - 1].endswith(":")
        if is_announced or (n - first > 1 and not line[:1].islower()):
            items.update(range(max(0, first - is_announced), n))
        first = n + 1
    return {n for n in items if lines[n].split()[-1] not in _NEVER_LAST}


def _runs_on(lines: list[str], n: int) -> bool:
    line, following = lines[n], "".join(lines[n + 1 : n + 2])
    words, opening = WORD.findall(line), WORD.search(following)
    if not words or not opening or _LIST_ITEM.match(following):
        return False
    if words[-1] in _NEVER_LAST and line.endswith(words[-1]):
        return True
    is_first = n == 0 or not lines[n - 1]
    if is_first and _is_title(line, words, following):
        return False
    if opening[0][0].islower():
        return True
    is_full = len(line) in _FULL_LINE and len(line) + len(opening[0]) > 0.7 * len(following)
    if line.endswith(",") or words[-1] in PREPOSITIONS | AUXILIARIES:
        return is_full or (len(words) > 3 and _has_its_own_capital(opening[0]))
    if _LIST_ITEM.match(line) or line.endswith(":") or (is_first and opening[0] == "I"):
        return False
    return is_full and _has_its_own_capital(opening[0])


def _is_title(line: str, words: list[str], following: str) -> bool:
    if _STOP.search(line) or line.endswith(","):
        return False
    content = [word for word in words if word.lower() not in FUNCTION_WORDS]
    if len(content) > 1 and all(not word.islower() for word in content):
        return not following[0].islower() or 2 * len(line) < len(following)
    is_clause = not _OF_A_CLAUSE.isdisjoint(word.lower() for word in words)
    is_continued = following.split()[0] in (FUNCTION_WORDS - PRONOUNS - ARTICLES - POSSESSIVES)
    is_short = len(words) <= _TITLE_WORDS and 2 * len(line) < len(following)
    return is_short and not is_clause and not is_continued


def _has_its_own_capital(word: str) -> bool:
    """Whether it would be written so in the middle of a sentence: "I", "London", "2021"."""
    if word == "I" or not word.istitle():
        return True
    # The web process splits sentences too, and needs the dictionary for nothing else.
    from paraphrase_engine.english.vocabulary import in_dictionary

    return not in_dictionary(word.lower())
