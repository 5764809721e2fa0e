"""The running text of OpenStax's textbook modules."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring

_NAMESPACE = "{http://cnx.rice.edu/cnxml}"
_HOLD_PROSE = ("document", "content", "section")
_PART_OF_THE_SENTENCE = ("emphasis", "term", "foreign", "link", "sub", "sup", "span")
_ASIDES = ("cite", "footnote", "note", "title")
_LISTS_OF_SOURCES = ("reference", "further-reading", "further-research")


def _kind(element: Element) -> str:
    return element.tag.removeprefix(_NAMESPACE)


def _text(element: Element) -> str | None:
    """None if there would be a hole, where a formula or a figure's number stands."""
    parts = [element.text or ""]
    for child in element:
        if _kind(child) not in _ASIDES:
            if _kind(child) not in _PART_OF_THE_SENTENCE or not (inner := _text(child)):
                return None
            parts.append(inner)
        parts.append(child.tail or "")
    return "".join(parts)


def _paragraphs_in(element: Element) -> Iterator[str]:
    if _kind(element) == "para":
        if text := _text(element):
            yield " ".join(text.split())
    elif _kind(element) in _HOLD_PROSE and not element.get("class", "").startswith(
        _LISTS_OF_SOURCES
    ):
        for child in element:
            yield from _paragraphs_in(child)


def paragraphs(module: bytes) -> Iterator[str]:
    """Without tables, exercises, boxes and captions. The module has passed its checksum."""
    return _paragraphs_in(fromstring(module))
