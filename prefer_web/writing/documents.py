"""Essays from .docx and .txt files."""

from dataclasses import dataclass
from pathlib import PurePath

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from paraphrase_engine.code_pages import decode
from paraphrase_engine.english.spans import MAX_TEXT_CHARACTERS
from paraphrase_engine.errors import InputError
from paraphrase_engine.office.package import DAMAGE, TooComplex
from paraphrase_engine.office.word.markup import Loss
from paraphrase_engine.office.word.reader import MAX_PARAGRAPHS, read_docx
from prefer_web.core.forms import storable

MAX_UPLOAD_BYTES = 10 * 1024**2
# In UTF-32, with every character a line end of two.
_MAX_TEXT_BYTES = 8 * MAX_TEXT_CHARACTERS + 4
_STRAY_NULS = 2
_OTHER_FORMATS = (b"PK\x03\x04", b"%PDF-", b"{\\rtf", b"\xd0\xcf\x11\xe0")
_LEFT_OUT = {
    Loss.PICTURES: gettext_lazy("pictures, charts or drawings"),
    Loss.EQUATIONS: gettext_lazy("some equations"),
    Loss.SYMBOLS: gettext_lazy("some symbols"),
    Loss.EMBEDDED_FILES: gettext_lazy("parts inserted from other files"),
    Loss.HIDDEN_TEXT: gettext_lazy("hidden text"),
    Loss.PHONETIC_GUIDES: gettext_lazy("pronunciation guides above words"),
    Loss.HEADERS: gettext_lazy("the text at the top or bottom of each page"),
    Loss.COMMENTS: gettext_lazy("comments"),
    Loss.STRIKETHROUGH: gettext_lazy("the lines through crossed-out words (the words are here)"),
    Loss.OTHER: gettext_lazy("some special content"),
}


@dataclass(frozen=True)
class Document:
    text: str
    # What a text file that is not Unicode was read as.
    code_page: str = ""
    # Tells the writer what the text lacks, if anything.
    left_out: str = ""


def read_document(name: str, content: bytes, code_page: str = "") -> Document:
    if len(content) > MAX_UPLOAD_BYTES:
        raise InputError(_("This file is larger than 10 MB."))
    match PurePath(name).suffix.lower():
        case ".docx":
            document = _read_docx(content)
        case ".txt":
            document = _read_txt(name, content, code_page)
        case _:
            raise InputError(
                _("Prefer opens .docx and .txt files. Save your essay as one of these.")
            )
    if len(document.text) > MAX_TEXT_CHARACTERS:
        raise _too_long()
    if not document.text.strip():
        raise InputError(f"{_('This file has no text in it.')} {document.left_out}".strip())
    return document


def _too_long() -> InputError:
    return InputError(_("This essay is longer than 100,000 characters. Open it in parts."))


def _read_txt(name: str, content: bytes, code_page: str) -> Document:
    not_text = InputError(_("This file is not plain text. Save it as UTF-8 text or as .docx."))
    if content.startswith(_OTHER_FORMATS):
        raise not_text
    if len(content) > _MAX_TEXT_BYTES:
        raise _too_long()
    decoded = decode(content, name, code_page)
    text = decoded.text.rstrip("\0")
    if text.count("\0") > _STRAY_NULS:
        raise not_text
    return Document(storable(text), decoded.code_page)


def _read_docx(content: bytes) -> Document:
    try:
        word = read_docx(content)
    except TooComplex as error:
        message = _(
            "This file has more than {limit:,} paragraphs, or too much text or formatting. "
            "Copy its text and paste it into a new essay."
        )
        raise InputError(message.format(limit=MAX_PARAGRAPHS)) from error
    except DAMAGE as error:
        raise InputError(
            _("This file is damaged, has a password, or is not a Word document.")
        ) from error
    things = "; ".join(str(words) for loss, words in _LEFT_OUT.items() if loss in word.losses)
    message = _("Some things in your file were left out: %s. Your own file has not changed.")
    return Document(word.text, left_out=things and message % things)
