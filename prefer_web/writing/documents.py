"""Essays as .docx and .txt files."""

import io
import re
import zipfile
import zlib
from pathlib import PurePath

import charset_normalizer
import docx
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.exceptions import OpcError
from docx.oxml import parse_xml
from docx.oxml.ns import nsmap, qn
from lxml import etree

from paraphrase_engine.english.spans import MAX_TEXT_CHARACTERS
from paraphrase_engine.errors import InputError
from prefer_web.core.forms import storable

MAX_UPLOAD_BYTES = 10 * 1024**2
DOCX_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"

# Word stores a text box twice, and keeps moved text in its old place while changes are tracked.
_SHOWN = "not(ancestor::*[local-name()='Fallback'] or ancestor::w:moveFrom or ancestor::w:del)"
_paragraphs = etree.XPath(f".//w:p[{_SHOWN}]", namespaces=nsmap)
_runs = etree.XPath(f".//w:r[{_SHOWN}]", namespaces=nsmap)
_NOTES = (RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES)
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def read_document(upload: UploadedFile) -> str:
    if (upload.size or 0) > MAX_UPLOAD_BYTES:
        raise InputError(_("This file is larger than 10 MB."))
    reader = {".docx": _read_docx, ".txt": _read_txt}.get(
        PurePath(upload.name or "").suffix.lower()
    )
    if reader is None:
        raise InputError(_("Prefer opens .docx and .txt files. Save your essay as one of these."))
    text = storable(reader(upload.read()))
    if len(text) > MAX_TEXT_CHARACTERS:
        raise InputError(_("This essay is longer than 100,000 characters. Open it in parts."))
    if not text.strip():
        raise InputError(_("This file has no text in it."))
    return text


def _read_txt(content: bytes) -> str:
    # With more choices, an English essay's few curly quotes get read as some other alphabet.
    match = charset_normalizer.from_bytes(
        content, cp_isolation=["utf_8", "utf_16", "cp1252"]
    ).best()
    if match is None:
        raise InputError(
            _("This file's letters cannot be read. Save it as UTF-8 text or as .docx.")
        )
    return str(match)


def _read_docx(content: bytes) -> str:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UPLOAD_BYTES:
                raise InputError(_("This file is larger than 10 MB when it is unpacked."))
        document = docx.Document(io.BytesIO(content))
        notes = [link for link in document.part.rels.values() if link.reltype in _NOTES]
        parts = [parse_xml(link.target_part.blob) for link in notes]
    except (
        *(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError),
        *(OpcError, etree.XMLSyntaxError, KeyError, ValueError),
    ) as error:
        raise InputError(
            _("This file is damaged, has a password, or is not a Word document.")
        ) from error
    note_lines = [line for part in parts for line in _lines(part) if line]
    return "\n".join(_lines(document.element) + note_lines)


def _lines(part: etree._Element) -> list[str]:
    """Every paragraph, with those in tables and tracked insertions, which python-docx skips."""
    return [
        "".join(run.text for run in _runs(paragraph) if _paragraph_of(run) is paragraph)
        for paragraph in _paragraphs(part)
    ]


def _paragraph_of(run: etree._Element) -> etree._Element:
    return next(run.iterancestors(qn("w:p")))


def write_docx(title: str, text: str) -> bytes:
    document = docx.Document()
    document.core_properties.title = _NOT_IN_XML.sub(" ", title)
    document.core_properties.author = document.core_properties.comments = ""
    for line in text.split("\n"):
        document.add_paragraph(_NOT_IN_XML.sub(" ", line))
    content = io.BytesIO()
    document.save(content)
    return content.getvalue()
