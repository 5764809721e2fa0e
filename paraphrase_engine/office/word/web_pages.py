"""Web pages embedded in a document, which is how many sites and apps write .docx files."""

import email
import re

from lxml import etree

from paraphrase_engine.code_pages import WrongCodePage, decode
from paraphrase_engine.office.package import Package, shallow
from paraphrase_engine.office.word.characters import raised_or_lowered
from paraphrase_engine.office.word.markup import CHARACTER_PRICE, Element, Loss

_BLOCKS = {
    *("address", "article", "aside", "blockquote", "br", "caption", "dd", "div", "dt", "footer"),
    *("figcaption", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li", "ol", "p", "pre"),
    *("section", "table", "td", "th", "ul"),
}
_LEFT_OUT = {
    **dict.fromkeys(("img", "svg", "object", "video"), Loss.PICTURES),
    "math": Loss.EQUATIONS,
}
_HIDDEN = re.compile(r"display: ?none|visibility: ?hidden")
_END_OF_BLOCK = "\u2029"
_ELEMENT_PRICE = 5
_PAGE_PRICE = 200
_ARCHIVE_LINE_PRICE = 5
_CONTENT_TYPE = re.compile(rb"content-type:.*(?:\n[ \t].*)*", re.IGNORECASE)


def embedded_lines(package: Package, part: str, losses: set[Loss]) -> list[str]:
    page = _page(package, part)
    root = page and etree.fromstring(page.encode(), etree.HTMLParser(encoding="utf-8"))
    if not isinstance(root, Element):
        losses.add(Loss.EMBEDDED_FILES)
        return []
    package.spend(_ELEMENT_PRICE * shallow(root).xpath("count(//node())"))
    etree.strip_elements(root, "head", "script", "style", "rp", etree.Comment, with_tail=False)
    text = "".join(_pieces(root, losses))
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
    package.spend(content.count(b"<"))
    return content


def _pieces(element: Element, losses: set[Loss], label: str = "") -> list[str]:
    if "hidden" in element.attrib or _HIDDEN.search(element.get("style", "")):
        losses.add(Loss.HIDDEN_TEXT)
        return []
    if loss := Loss.PHONETIC_GUIDES if element.tag == "rt" else _LEFT_OUT.get(element.tag):
        losses.add(loss)
        return []
    if element.tag in ("s", "strike", "del"):
        losses.add(Loss.STRIKETHROUGH)
    position = {"sup": "superscript", "sub": "subscript"}.get(element.tag, "")
    pieces = [raised_or_lowered(element.text or "", position)]
    start = element.get("start", "")
    number = int(start) if start.isdecimal() and len(start) < 10 else 1
    for inner in element:
        item = (f"{number}. " if element.tag == "ol" else "• ") if inner.tag == "li" else ""
        number += bool(item)
        pieces += [*_pieces(inner, losses, item), inner.tail or ""]
    if element.tag not in _BLOCKS:
        return pieces
    text = "".join(pieces).strip()
    text = text.replace("\n", _END_OF_BLOCK) if element.tag == "pre" else text
    return [_END_OF_BLOCK, label, text, _END_OF_BLOCK]
