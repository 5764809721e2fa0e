"""Plain text as a .docx file."""

import io
import re
from xml.sax.saxutils import escape

import docx
from docx.oxml import parse_xml

from paraphrase_engine.office.word.markup import NAMESPACE

DOCX_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_TEXT = re.compile("[^\t]+")


def write_docx(title: str, text: str) -> bytes:
    document = docx.Document()
    document.core_properties.title = _NOT_IN_XML.sub(" ", title)
    document.core_properties.author = document.core_properties.comments = ""
    # `add_paragraph` searches all the paragraphs before it, each time.
    paragraphs = "".join(map(_paragraph, _NOT_IN_XML.sub(" ", text).split("\n")))
    document.element.body[:0] = parse_xml(f'<w:body xmlns:w="{NAMESPACE}">{paragraphs}</w:body>')
    content = io.BytesIO()
    document.save(content)
    return content.getvalue()


def _paragraph(line: str) -> str:
    run = _TEXT.sub(r'<w:t xml:space="preserve">\g<0></w:t>', escape(line))
    return "<w:p><w:r>{}</w:r></w:p>".format(run.replace("\t", "<w:tab/>")) if line else "<w:p/>"
