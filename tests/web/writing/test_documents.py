import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from paraphrase_engine.office.word.writer import write_docx
from prefer_web.writing.documents import read_document
from prefer_web.writing.models import Essay
from tests.support.office import word_file, zipped

TEXT = "  It’s a “good” café — naïve, £5, mañana.\n\nWe go there every day."


def read(name, content):
    return read_document(name, content).text


def upload(client, name, content):
    return client.post("/essays/open/", {"file": SimpleUploadedFile(name, content)}, follow=True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_files_as_editors_save_them(encoding, line_end):
    assert read("ESSAY.TXT", TEXT.replace("\n", line_end).encode(encoding)) == TEXT


@pytest.mark.parametrize(
    ("text", "code_page", "notice"),
    [
        ("I don’t like exams.", "mac_roman", "it was read as Western European (Windows-1252)"),
        ("王小明\nMy essay.", "cp950", "it was read as Western European (Windows-1252)"),
        ("私、僕\nMy essay.", "cp932", "cannot be read as Western European (Windows-1252)"),
    ],
)
def test_a_code_page_is_named_and_chosen_with_no_new_upload(
    client, student, text, code_page, notice
):
    client.force_login(student)
    page = upload(client, "Exams.txt", text.encode(code_page))
    assert notice in page.text
    chosen = page.context["form"].initial | {"code_page": code_page}
    trial = client.post("/essays/open/", chosen, headers={"HX-Request": "true"})
    assert f"<mark>{''.join(each for each in text if not each.isascii())}</mark>" in trial.text
    assert not Essay.objects.exists()
    client.post("/essays/open/", chosen)
    assert list(Essay.objects.values_list("title", "text")) == [("Exams", text)]


def test_the_student_is_told_what_a_word_file_lost(client, student):
    client.force_login(student)
    body = "<w:p><w:r><w:t>Look.</w:t><w:drawing/><w:commentReference/></w:r></w:p>"
    page = upload(client, "a.docx", word_file(body))
    assert "were left out: pictures, charts or drawings; comments." in page.text
    assert Essay.objects.get().text == "Look."
    assert "left out" not in upload(client, "a.docx", write_docx("", TEXT)).text


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.pdf", b"%PDF", "opens .docx and .txt"),
        ("a.txt", b"", "no text"),
        ("a.txt", b"a" * (10 * 2**20 + 1), "larger than 10 MB."),
        ("a.txt", b"word " * 20_001, "100,000 characters"),
        ("a.txt", write_docx("", TEXT), "Save it as UTF-8"),
        ("a.txt", TEXT[:4].encode("utf-16-be"), "not plain text"),
        ("a.txt", rb"{\rtf1 My essay}", "not plain text"),
        ("a.docx", word_file("<w:p><w:r><w:drawing/></w:r></w:p>"), "left out: pictures"),
        ("a.docx", word_file("<w:p/>" * 5001), "more than 5,000 paragraphs"),
        ("a.docx", zipped({"other": "0"}), "not a Word document"),
        ("a.docx", write_docx("", TEXT)[:9000], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_are_refused_with_the_cause(client, student, name, content, message):
    client.force_login(student)
    assert message in upload(client, name, content).text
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
