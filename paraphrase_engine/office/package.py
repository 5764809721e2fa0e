"""The zip of XML parts that a .docx or .xlsx file is.

A few kilobytes can unpack to millions of elements, or name one part a thousand times. So every read
is paid for from a budget, before any parser sees it.
"""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import IO
from urllib.parse import unquote

from lxml import etree

LINK_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
MAX_PARTS = 5000
MAX_DEPTH = 64
# An element costs one unit of the budget, as does an attribute, and this much of anything.
BYTES_PER_UNIT = 40
_NAMESPACE_PRICE = _OPENING_PRICE = 100

# What zipfile and the XML parsers raise for a file that is cut off, locked or something else.
DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(SyntaxError, LookupError, TypeError, ValueError, ArithmeticError),
)
# The Strict formats differ from the usual ones in their namespaces, and in little else.
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_USUAL = rb"http://schemas.openxmlformats.org/\1/2006/"
_PARSING = {"resolve_entities": False, "remove_comments": True, "remove_pis": True}
_TOO_DEEP = f"boolean({'/*' * (MAX_DEPTH + 1)})"


class TooComplex(Exception):
    """Reading on would take more time or memory than one file may."""


@dataclass(frozen=True)
class Link:
    id: str
    # The last word of the relationship's type, such as "footnotes".
    kind: str
    part: str


class _Part:
    def __init__(self, stream: IO[bytes], size: int, spend: Callable[[float], None]) -> None:
        self._stream, self._unread, self._spend = stream, size, spend

    def read(self, size: int = -1) -> bytes:
        # Given no size, zipfile would unpack a gigabyte before it looked at the declared one.
        size = self._unread if size < 0 else min(size, self._unread)
        self._unread -= size
        self._spend(size / BYTES_PER_UNIT)
        data = self._stream.read(size)
        self._spend(data.count(b"<") - data.count(b"</") + data.count(b"="))
        return _STRICT.sub(_USUAL, data)


class Package:
    def __init__(self, data: bytes, budget: float) -> None:
        self._budget = budget
        # Counted by their signature, since even listing them takes time.
        if data.count(b"PK\x01\x02") > MAX_PARTS:
            raise TooComplex
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        self._names = {name.lower(): name for name in self._archive.namelist()}

    def spend(self, units: float) -> None:
        self._budget -= units
        if self._budget < 0:
            raise TooComplex

    def open(self, name: str) -> _Part:
        self.spend(_OPENING_PRICE)
        part = self._archive.getinfo(name)
        # Office uses no other method, and zipfile cannot unpack the others a little at a time.
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile
        return _Part(self._archive.open(part), part.file_size, self.spend)

    def elements(self, name: str, tag: str) -> Iterator[etree._Element]:
        """One at a time, from a part too long to hold whole. Each is emptied after its turn."""
        for _, element in etree.iterparse(self.open(name), tag=tag, **_PARSING):
            yield element
            element.clear()

    def xml(self, name: str) -> etree._Element:
        try:
            root = etree.fromstring(self.open(name).read(), etree.XMLParser(**_PARSING))
        except etree.XMLSyntaxError as error:
            if error.code == etree.ErrorTypes.ERR_RESOURCE_LIMIT:
                raise TooComplex from error
            raise
        if root.getroottree().docinfo.doctype:
            raise ValueError("Office files have no document type declaration.")
        if root.xpath(_TOO_DEEP):
            raise TooComplex
        # With every namespace declared at the root, lxml strips tags in linear time.
        namespaces = [uri for _, (_, uri) in etree.iterwalk(root, events=["start-ns"])]
        self.spend(_NAMESPACE_PRICE * len(namespaces))
        at_root = {f"n{n}": uri for n, uri in enumerate(set(filter(None, namespaces)))}
        etree.cleanup_namespaces(root, top_nsmap=at_root)
        return root

    def links(self, part: str = "") -> list[Link]:
        """From a part, or from the package, to the parts that are really there."""
        folder, name = posixpath.split(part)
        listing = self._names.get(posixpath.join(folder, "_rels", f"{name}.rels").lower())
        links = []
        for link in self.xml(listing) if listing else ():
            self.spend(5)
            path = posixpath.join("/", folder, unquote(link.get("Target", "")).replace("\\", "/"))
            if target := self._names.get(posixpath.normpath(path).lstrip("/").lower()):
                kind = link.get("Type", "").rpartition("/")[2]
                links.append(Link(link.get("Id", ""), kind, target))
        return links


def linked(links: list[Link], kind: str) -> str:
    return next((link.part for link in links if link.kind == kind), "")
