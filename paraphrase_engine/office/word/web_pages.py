"""Web pages embedded in a document, which is how many sites and apps write .docx files."""

import email
import re
from collections.abc import Mapping
from dataclasses import dataclass

from lxml import etree

from paraphrase_engine.code_pages import WrongCodePage, decode
from paraphrase_engine.office.package import MAX_DEPTH, Package, TooComplex
from paraphrase_engine.office.word.characters import raised_or_lowered
from paraphrase_engine.office.word.markup import CHARACTER_PRICE, Loss

_BLOCKS = {
    *("address", "article", "aside", "blockquote", "br", "caption", "dd", "div", "dt", "footer"),
    *("figcaption", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li", "ol", "p", "pre"),
    *("section", "table", "td", "th", "ul"),
}
_LEFT_OUT = {
    **dict.fromkeys(("img", "svg", "object", "video"), Loss.PICTURES),
    "math": Loss.EQUATIONS,
    "rt": Loss.PHONETIC_GUIDES,
}
_UNSEEN = ("head", "script", "style", "rp")
_POSITIONS = {"sup": "superscript", "sub": "subscript"}
_HIDDEN = re.compile(r"display: ?none|visibility: ?hidden")
_END_OF_BLOCK = "\u2029"
_ELEMENT_PRICE = 5
_PAGE_PRICE = 200
_ARCHIVE_LINE_PRICE = 5
_CONTENT_TYPE = re.compile(rb"content-type:.*(?:\n[ \t].*)*", re.IGNORECASE)


def embedded_lines(package: Package, part: str, losses: set[Loss]) -> list[str]:
    if not (page := _page(package, part).strip()):
        losses.add(Loss.EMBEDDED_FILES)
        return []
    package.spend(_ELEMENT_PRICE * (page.count("<") + page.count("&")))
    text = etree.fromstring(page.encode(), etree.HTMLParser(encoding="utf-8", target=_Text(losses)))
    lines = (re.sub(r"[\x00-\x20\ufffe\uffff]+", " ", line) for line in text.split(_END_OF_BLOCK))
    return [line.strip() for line in lines if line.strip()]


def _page(package: Package, part: str) -> str:
    """Empty for another kind of file, and for a page whose letters are in doubt."""
    kind = part.lower().rpartition(".")[2]
    if kind not in ("htm", "html", "xhtml", "mht", "mhtml"):
        return ""
    data = package.open(part).read()
    package.spend(_PAGE_PRICE + CHARACTER_PRICE * len(data))
    if kind.startswith("mht"):
        data = _page_in_archive(package, data)
    try:
        decoded = decode(data, part)
    except WrongCodePage:
        return ""
    return "" if decoded.code_page else decoded.text


def _page_in_archive(package: Package, data: bytes) -> bytes:
    # The parser slows with each line, each level of parts, and the square of a header's length.
    lines, levels = data.count(b"\n") + data.count(b"\r"), data.lower().count(b"multipart/")
    headers = sum(len(header) ** 2 for header in _CONTENT_TYPE.findall(data))
    package.spend(_ARCHIVE_LINE_PRICE * lines * (levels + 1) + headers / 1000)
    parts = email.message_from_bytes(data).walk()
    page = next((part for part in parts if part.get_content_type() == "text/html"), None)
    content = page.get_payload(decode=True) if page else b""
    assert isinstance(content, bytes)
    return content


@dataclass
class _Open:
    tag: str
    is_seen: bool
    # In a numbered list, that of the next item.
    number: int = 1


class _Text:
    """A parser's target. Building a tree takes time by the square of an element's attributes."""

    def __init__(self, losses: set[Loss]) -> None:
        self._losses = losses
        self._open = [_Open("", is_seen=True)]
        self._pieces: list[str] = []
        # A list item's number, until its first word comes.
        self._label = ""

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) > MAX_DEPTH:
            raise TooComplex
        parent, first = self._open[-1], attributes.get("start", "")
        is_hidden = "hidden" in attributes or _HIDDEN.search(attributes.get("style", ""))
        loss = Loss.HIDDEN_TEXT if is_hidden else _LEFT_OUT.get(tag)
        is_seen = parent.is_seen and not loss and tag not in _UNSEEN
        self._open.append(_Open(tag, is_seen, int(first[:9]) if first.isdecimal() else 1))
        if loss and parent.is_seen:
            self._losses.add(loss)
        if is_seen and tag in ("s", "strike", "del"):
            self._losses.add(Loss.STRIKETHROUGH)
        if is_seen and tag in _BLOCKS:
            self._pieces.append(_END_OF_BLOCK)
        if is_seen and tag == "li":
            self._label = f"{parent.number}. " if parent.tag == "ol" else "• "
            parent.number += 1

    def end(self, tag: str) -> None:
        if self._open.pop().is_seen and tag in _BLOCKS:
            self._pieces.append(_END_OF_BLOCK)
        if tag == "li":
            self._label = ""

    def data(self, text: str) -> None:
        inside = self._open[-1]
        if inside.is_seen:
            if text.strip():
                self._pieces.append(self._label)
                self._label = ""
            text = text.replace("\n", _END_OF_BLOCK) if inside.tag == "pre" else text
            self._pieces.append(raised_or_lowered(text, _POSITIONS.get(inside.tag, "")))

    def close(self) -> str:
        return "".join(self._pieces)
