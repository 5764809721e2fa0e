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
    # `add_paragraph` would search all the paragraphs before it, each time.
    end_of_body = document.element.body.sectPr
    for line in _NOT_IN_XML.sub(" ", text).split("\n"):
        end_of_body.addprevious(parse_xml(f'<w:p xmlns:w="{NAMESPACE}">{_run(line)}</w:p>'))
    content = io.BytesIO()
    document.save(content)
    return content.getvalue()


def _run(line: str) -> str:
    texts = _TEXT.sub(r'<w:t xml:space="preserve">\g<0></w:t>', escape(line))
    return line and "<w:r>{}</w:r>".format(texts.replace("\t", "<w:tab/>"))
