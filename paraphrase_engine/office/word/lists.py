"""The numbers and bullets of lists, which Word works out as it draws the page."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from paraphrase_engine.office.word.markup import Element, W, child, value

_LEVELS = 9
_LARGEST_SPELLED = 780
_MAX_LABEL_CHARACTERS = 50
_ROMAN = {
    **{"d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40},
    **{"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1},
}


@dataclass(frozen=True)
class _Level:
    numerals: str = "decimal"
    # Such as "%1.%2)".
    pattern: str = ""
    start: int = 1
    style: str = ""


@dataclass
class _List:
    # Lists made from one definition go on counting from each other.
    definition: str
    levels: dict[int, _Level]
    # The levels that start again at this list's first item.
    restarts: set[int]


def numeral(number: int, numerals: str) -> str:
    """Other scripts' numerals come as digits."""
    if numerals == "none":
        return ""
    if not (0 < number <= _LARGEST_SPELLED and numerals.endswith(("Letter", "Roman"))):
        return f"{number:02}" if numerals == "decimalZero" else str(number)
    if numerals.endswith("Letter"):
        repeats, letter = divmod(number - 1, 26)
        text = chr(ord("a") + letter) * (repeats + 1)
    else:
        text = ""
        for letters, worth in _ROMAN.items():
            repeats, number = divmod(number, worth)
            text += letters * repeats
    return text.upper() if numerals.startswith("upper") else text


def _integer(text: str, default: int) -> int:
    return int(text) if text.isdecimal() and len(text) < 10 else default


def _depth(text: str) -> int:
    return min(_integer(text, 0), _LEVELS - 1)


def _level(level: Element) -> _Level:
    return _Level(
        value(level, "numFmt", "decimal"),
        value(level, "lvlText")[:_MAX_LABEL_CHARACTERS],
        _integer(value(level, "start"), 1),
        value(level, "pStyle"),
    )


def _definitions(root: Element) -> dict[str, tuple[str, dict[int, _Level]]]:
    """By id: the id of the definition that holds the levels, and those levels."""
    elements = {each.get(W + "abstractNumId", ""): each for each in root.iter(W + "abstractNum")}
    own = {
        name: {_depth(lvl.get(W + "ilvl", "")): _level(lvl) for lvl in each.iterchildren(W + "lvl")}
        for name, each in elements.items()
    }
    by_style = {value(each, "styleLink"): name for name, each in elements.items()}
    by_style.pop("", None)
    holders = {
        name: by_style.get(value(each, "numStyleLink"), name) for name, each in elements.items()
    }
    return {name: (holder, own[holder]) for name, holder in holders.items()}


class Lists:
    def __init__(self, root: Element | None) -> None:
        self._lists: dict[str, _List] = {}
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)
        if root is None:
            return
        definitions = _definitions(root)
        for each in root.iterchildren(W + "num"):
            definition, levels = definitions.get(value(each, "abstractNumId"), ("", {}))
            made = self._lists[each.get(W + "numId", "")] = _List(definition, dict(levels), set())
            for override in each.iterchildren(W + "lvlOverride"):
                depth = _depth(override.get(W + "ilvl", ""))
                if (level := child(override, W + "lvl")) is not None:
                    made.levels[depth] = _level(level)
                if (start := value(override, "startOverride")) and depth in made.levels:
                    made.levels[depth] = replace(made.levels[depth], start=_integer(start, 1))
                    made.restarts.add(depth)

    def next_label(self, list_id: str, given_depth: str, style: str) -> str:
        """Counts one more item. Empty for a paragraph that is in no list."""
        if not (found := self._lists.get(list_id)):
            return ""
        by_style = (depth for depth, level in found.levels.items() if style == level.style != "")
        depth = _depth(given_depth) if given_depth else next(by_style, 0)
        if not (level := found.levels.get(depth)):
            return ""
        counts = self._counts[found.definition]
        fresh = depth in found.restarts or depth not in counts
        counts[depth] = level.start if fresh else counts[depth] + 1
        found.restarts.discard(depth)
        for deeper in range(depth + 1, _LEVELS):
            counts.pop(deeper, None)
        if level.numerals == "bullet":
            return "•"

        def number(place: re.Match[str]) -> str:
            shown = found.levels.get(at := int(place[1]) - 1, _Level())
            return numeral(counts.setdefault(at, shown.start), shown.numerals)

        return re.sub("%([1-9])", number, level.pattern, count=_LEVELS)
