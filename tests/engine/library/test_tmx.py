import pytest

from paraphrase_engine.library.files import input_files
from paraphrase_engine.library.formats import reader as reader_module
from paraphrase_engine.library.formats.reader import Reader
from paraphrase_engine.library.formats.recogniser import recognise


def tmx(*pairs, encoding="UTF-8", language="de"):
    units = "".join(
        f'<tu><tuv xml:lang="en"><seg>{english}</seg></tuv>'
        f'<tuv xml:lang="{language}"><seg>{other}</seg></tuv></tu>\n'
        for english, other in pairs
    )
    return f'<?xml version="1.0" encoding="{encoding}"?>\n<tmx><body>{units}</body></tmx>'


@pytest.fixture
def read(tmp_path):
    def read(content):
        (path := tmp_path / "memory").write_bytes(content)
        reader = Reader()
        return [row[:2] for row in recognise(reader, input_files([path])).rows()], reader.skipped

    return read


@pytest.mark.parametrize("encoding", ["UTF-8", "UTF-16", "ISO-8859-1"])
@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *((control, " ") for control in ("\x0b", "\x1f", "\0", "&#11;", "&#x1B;", "&#xFFFF;")),
        *(("&", "&"), ("&amp;", "&"), ("&nbsp;", "\xa0"), ("&#228;", "ä"), ("&lt;", "<")),
    ],
)
def test_what_tools_copy_into_a_segment_does_not_spoil_the_file(
    read, monkeypatch, encoding, written, meant
):
    monkeypatch.setattr(reader_module, "_BLOCK_BYTES", 3)
    content = tmx((f"Sit.{written}Thanks.", "Schön."), encoding=encoding).encode(encoding)
    assert read(content) == ([(f"Sit.{meant}Thanks.", "Schön.")], [])


def test_a_declared_code_page_is_used(read):
    content = tmx(("A book.", "本です。"), encoding="Shift_JIS", language="ja").encode("shift_jis")
    assert read(content) == ([("A book.", "本です。")], [])


def test_a_unit_that_cannot_be_decoded_is_skipped_and_named(read):
    content = tmx(("Yes.", "Ja."), ("Nice.", "Schön."), ("No.", "Nein.")).encode("latin-1")
    rows, [skipped] = read(content)
    assert rows == [("Yes.", "Ja."), ("No.", "Nein.")]
    assert skipped.startswith("memory, unit 2: the encoding is not UTF-8")
