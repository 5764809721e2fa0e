"""The text of a .docx file as Word shows it, and what that text leaves out."""

import io
import re
import zipfile
from dataclasses import dataclass

import mammoth
from lxml import etree

from paraphrase_engine.office.package import LINK_ID, Link, Package, TooComplex, linked
from paraphrase_engine.office.word.body import Preparer
from paraphrase_engine.office.word.characters import UNKNOWN_SYMBOL
from paraphrase_engine.office.word.lists import Lists
from paraphrase_engine.office.word.markup import (
    CHARACTER_PRICE,
    LINE_BREAK,
    NAMESPACE,
    PAGE_BREAK,
    Element,
    Loss,
    W,
    child,
    drop,
    make_paragraph,
    sweep,
    unwrap,
)
from paraphrase_engine.office.word.styles import Styles
from paraphrase_engine.office.word.web_pages import embedded_lines

MAX_PARAGRAPHS = 5000
_BUDGET = 600_000
# What it costs, beyond parsing, to prepare an element, and for mammoth to read one.
_PREPARING_PRICE = 1
_MAMMOTH_PRICE = 20
_NUMBERING_PRICE = 3
_NOTES = ("footnote", "endnote")
# A page break parts words, and adds no line beside a paragraph's end.
_IDLE_PAGE_BREAK = re.compile(f"^{PAGE_BREAK}|{PAGE_BREAK}(?={PAGE_BREAK}|$)", re.MULTILINE)


@dataclass(frozen=True)
class WordText:
    text: str
    losses: frozenset[Loss]


def read_docx(data: bytes) -> WordText:
    """Raises `TooComplex`, or one of `DAMAGE`."""
    package = Package(data, _BUDGET)
    main = linked(package.links(), "officeDocument") or "word/document.xml"
    links = package.links(main)

    def part(kind: str) -> Element | None:
        return package.xml(name) if (name := linked(links, kind)) else None

    document = package.xml(main)
    if (body := child(document, W + "body")) is None:
        raise ValueError("This is another kind of Office file.")
    if (numbering := part("numbering")) is not None:
        package.spend(_NUMBERING_PRICE * _count(numbering))
    preparer = Preparer(Styles(part("styles")), Lists(numbering))
    losses = preparer.losses
    if _has_header_text(package, links):
        losses.add(Loss.HEADERS)
    _prepare(package, preparer, body)
    _write_embedded_pages(package, links, body, losses)
    texts = [_text_by_mammoth(package, body, losses)]
    for kind in _NOTES:
        if (notes := part(f"{kind}s")) is not None:
            _prepare(package, preparer, notes)
            _write_note_marks(notes, kind, preparer.note_marks)
            texts += filter(str.strip, _text_by_mammoth(package, notes, losses).split("\n"))
    text, unknown_symbols = UNKNOWN_SYMBOL.subn("\ufffd", "\n".join(texts))
    if unknown_symbols:
        losses.add(Loss.SYMBOLS)
    return WordText(text, frozenset(losses))


def _count(root: Element, name: str = "*") -> int:
    return int(root.xpath(f"count(.//{name})", namespaces={"w": NAMESPACE}))


def _prepare(package: Package, preparer: Preparer, root: Element) -> None:
    if _count(root, "w:p") > MAX_PARAGRAPHS:
        raise TooComplex
    formatting = _count(root, "w:rPr/*")
    package.spend(_PREPARING_PRICE * (_count(root) - formatting))
    package.spend(CHARACTER_PRICE * root.xpath("string-length()"))
    preparer.prepare(root)


def _has_header_text(package: Package, links: list[Link]) -> bool:
    """A page number alone does not count."""
    parts = {link.part for link in links if link.kind in ("header", "footer")}
    texts = (text.text or "" for part in parts for text in package.xml(part).iter(W + "t"))
    return any(re.search(r"[^\W\d]|\d{4}", text) for text in texts)


def _write_embedded_pages(
    package: Package, links: list[Link], body: Element, losses: set[Loss]
) -> None:
    parts = {link.id: link.part for link in links}
    for chunk in list(body.iter(W + "altChunk")):
        lines = embedded_lines(package, parts.get(chunk.get(LINK_ID), ""), losses)
        if len(lines) > MAX_PARAGRAPHS:
            raise TooComplex
        package.spend(len(lines) * _PREPARING_PRICE)
        for setting in chunk:
            drop(setting)
        for line in lines:
            make_paragraph(chunk, line)
        unwrap(chunk)


def _write_note_marks(notes: Element, kind: str, marks: dict[tuple[str, str], str]) -> None:
    for note in list(notes):
        first = next(note.iter(W + "t"), None)
        if first is not None and (mark := marks.get((kind, note.get(W + "id", "")))):
            first.text = f"{mark} {first.text.lstrip()}"
        # The other types are the rules above the notes.
        (unwrap if note.get(W + "type", "normal") == "normal" else drop)(note)


def _text_by_mammoth(package: Package, content: Element, losses: set[Loss]) -> str:
    sweep(content)
    # A last paragraph, for one that runs on to be joined to.
    make_paragraph(content, "")
    package.spend(_MAMMOTH_PRICE * _count(content))
    content.tag = W + "body"
    for element in content.iter():
        element.attrib.clear()
    etree.cleanup_namespaces(content)
    xml = etree.tostring(content, encoding="unicode", with_tail=False)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", f"<document>{xml}</document>")
    result = mammoth.extract_raw_text(file)
    if any("unrecognised element" in each.message for each in result.messages):
        losses.add(Loss.OTHER)
    text = result.value.replace("\n\n", "\n").removesuffix("\n").removesuffix("\n")
    return re.sub(f"[{LINE_BREAK}{PAGE_BREAK}]", "\n", _IDLE_PAGE_BREAK.sub("", text))
