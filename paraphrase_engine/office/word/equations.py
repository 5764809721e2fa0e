"""Equations that can be written on one line."""

from paraphrase_engine.office.word.characters import grouped, shifted
from paraphrase_engine.office.word.markup import Element, W, child

M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"


class NotLinear(Exception):
    """A matrix, a sum with limits, or the like."""


def linear(element: Element | None) -> str:
    parts = () if element is None else element
    return "".join(_part(part) for part in parts if not part.tag.endswith("Pr"))


def _part(part: Element) -> str:
    def argument(name: str) -> str:
        return linear(child(part, M + name))

    def setting(name: str, default: str) -> str:
        found = child(child(part, part.tag + "Pr"), M + name)
        return default if found is None else found.get(M + "val", default)[:10]

    match part.tag.removeprefix(M).removeprefix(W):
        case "t":
            return part.text or ""
        case "r" | "ins" | "moveTo":
            return linear(part)
        case "f" if setting("type", "bar") != "noBar":
            return f"{grouped(argument('num'))}/{grouped(argument('den'))}"
        case "sSub" | "sSup" | "sSubSup":
            below = _script(argument("sub"), "subscript", "_")
            return argument("e") + below + _script(argument("sup"), "superscript", "^")
        case "rad":
            return f"{shifted(argument('deg'), 'superscript')}√{grouped(argument('e'))}"
        case "d":
            inside = setting("sepChr", "|").join(map(linear, part.iterchildren(M + "e")))
            return setting("begChr", "(") + inside + setting("endChr", ")")
        case "func":
            return f"{argument('fName')} {argument('e')}"
    raise NotLinear


def _script(text: str, position: str, sign: str) -> str:
    small = shifted(text, position)
    return small if small != text or not text else sign + grouped(text)
