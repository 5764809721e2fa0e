"""What the modules that prepare a Word document's XML share."""

from enum import Enum, auto
from typing import TypeAlias

from lxml import etree

Element: TypeAlias = etree._Element

NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
W = f"{{{NAMESPACE}}}"
# mammoth's plain text drops breaks, so they pass through it as these characters.
LINE_BREAK, PAGE_BREAK = "\u2028", "\u2029"
# Text is copied several times on its way, at up to four bytes a character.
CHARACTER_PRICE = 0.25
# Elements are renamed to these, and then stripped together by `sweep`.
_DROPPED, _UNWRAPPED = "dropped", "unwrapped"


class Loss(Enum):
    """What a document holds that its plain text does not."""

    PICTURES = auto()
    EQUATIONS = auto()
    SYMBOLS = auto()
    EMBEDDED_FILES = auto()
    HIDDEN_TEXT = auto()
    PHONETIC_GUIDES = auto()
    HEADERS = auto()
    COMMENTS = auto()
    STRIKETHROUGH = auto()
    OTHER = auto()


def child(element: Element | None, tag: str) -> Element | None:
    return None if element is None else next(element.iterchildren(tag), None)


def value(element: Element | None, name: str, default: str = "") -> str:
    """The `w:val` of a child."""
    found = child(element, W + name)
    return default if found is None else found.get(W + "val", default)


def is_on(switch: Element | None) -> bool:
    return switch is not None and switch.get(W + "val") not in ("0", "false", "off")


def make_text(element: Element, text: str) -> None:
    for inner in element:
        drop(inner)
    element.tag, element.text = W + "t", text


def make_paragraph(parent: Element, text: str) -> None:
    etree.SubElement(etree.SubElement(parent, W + "p"), W + "t").text = text


def drop(element: Element) -> None:
    element.tag = _DROPPED


def unwrap(element: Element) -> None:
    element.tag = _UNWRAPPED


def sweep(root: Element) -> None:
    """Carry out every `drop` and `unwrap`, once no variable holds a dropped element.

    lxml takes time by the square of a subtree's size to move one, or to detach one that is held.
    """
    etree.strip_elements(root, _DROPPED)
    etree.strip_tags(root, _UNWRAPPED)
