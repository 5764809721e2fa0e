import io
import zipfile

import docx
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given
from hypothesis import strategies as st

from prefer_web.writing.documents import read_document, write_docx
from prefer_web.writing.models import Essay

TEXT = "  It’s a “good” café — naïve, £5, mañana.\n\nWe go there every day."


def read(name, content):
    return read_document(SimpleUploadedFile(name, content))


def zipped(**members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_files_as_editors_save_them(encoding, line_end):
    assert read("ESSAY.TXT", TEXT.replace("\n", line_end).encode(encoding)) == TEXT


@given(st.text("ab <&\t\n’𠮷\u00a0", min_size=1).filter(str.strip))
def test_a_downloaded_docx_opens_as_the_same_text(text):
    assert read("essay.docx", write_docx("Title", text)) == text


def test_docx_keeps_tables_and_tracked_insertions_but_not_deletions():
    document = docx.Document()
    paragraph = document.add_paragraph("I ")._p
    for tag, run in [("del", "<w:delText>hate</w:delText>"), ("ins", "<w:t>like</w:t>")]:
        paragraph.append(parse_xml(f"<w:{tag} {nsdecls('w')}><w:r>{run}</w:r></w:{tag}>"))
    document.add_table(1, 1).cell(0, 0).text = "In a table"
    content = io.BytesIO()
    document.save(content)
    assert read("essay.docx", content.getvalue()) == "I like\nIn a table"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.pdf", b"%PDF", "opens .docx and .txt"),
        ("a.txt", b"", "no text"),
        ("a.txt", b"a" * (10 * 2**20 + 1), "larger than 10 MB."),
        ("a.txt", b"word " * 20_001, "100,000 characters"),
        ("a.txt", write_docx("", TEXT), "Save it as UTF-8"),
        ("a.txt", "姓名：王小明\nIt’s my essay.".encode("gb18030"), "Save it as UTF-8"),
        ("a.docx", zipped(big=b"0" * (10 * 2**20 + 1)), "when it is unpacked"),
        ("a.docx", zipped(other=b"0"), "not a Word document"),
        ("a.docx", write_docx("", TEXT)[:9000], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_are_refused_with_the_cause(client, student, name, content, message):
    client.force_login(student)
    page = client.post("/essays/open/", {"file": SimpleUploadedFile(name, content)}, follow=True)
    assert message in page.text
    assert not Essay.objects.exists()


def test_open_then_download_in_both_formats(client, student):
    client.force_login(student)
    url = client.post(
        "/essays/open/", {"file": SimpleUploadedFile("My day.txt", TEXT.encode())}
    ).url
    text_file = client.get(f"{url}essay.txt")
    assert text_file.getvalue().decode() == TEXT
    assert text_file["Content-Disposition"] == 'attachment; filename="My day.txt"'

    Essay.objects.update(title='../"a"\r\nb\x0b', text=TEXT + "\x0c")
    word_file = client.get(f"{url}essay.docx")
    assert word_file["Content-Disposition"] == 'attachment; filename="a b.docx"'
    assert read("a.docx", word_file.getvalue()) == TEXT + " "
