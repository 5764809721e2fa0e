import codecs
import csv
import io
import re
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paraphrase_engine.errors import InputError
from paraphrase_engine.spreadsheets import Row, read_table, write_csv, write_xlsx
from tests.support.office import workbook_file, zipped

TABLE = [("Name", "ID"), ("Sample, Åsa", "00123"), ("José O'Sample", "00125")]


def cells(data, **limits):
    return [row.cells for row in read_table(data, "class.csv", max_rows=100, **limits).rows]


def saved(workbook):
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        'Name,ID\n"Sample, Åsa",00123\nJosé O\'Sample,00125',
        "Name;ID;\r\nSample, Åsa;00123;\r\n;;\r\nJosé O'Sample;00125;\r\n",
        "Name\tID\rSample, Åsa\t00123\r   \r José\u00a0O'Sample \t00125\r",
        'sep=|\nName|ID\n"Sample,\nÅsa"|00123\nJose\u0301 O\'Sample|00125\n\n',
        'Name, ID\n"Sample, Åsa", "00123"\nJosé O\'Sample\x00, 00125\n',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_way_of_saving_gives_the_same_table(text, encoding):
    assert cells(text.encode(encoding)) == TABLE


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["Åsa Sample", "José O'Sample", "Zoë Müller"], "cp1252"),
        (["王小明", "张丽华", "陈大文", "李国强"], "gbk"),
        (["王小明", "張麗華", "陳大文", "李國強"], "cp950"),
    ],
)
def test_a_table_says_which_code_page_it_was_read_in(names, encoding):
    data = "\r\n".join(f"{name},001" for name in names).encode(encoding)
    table = read_table(data, "class.csv", max_rows=5, code_page=encoding)
    assert ([row.cell(0) for row in table.rows], table.code_page) == (names, encoding)


def test_rows_keep_the_numbers_that_a_spreadsheet_shows():
    rows = read_table(b'Title\n\na,"b\nc"\nd,e\n', "list.csv", max_rows=5).rows
    assert rows == [Row(1, ("Title",)), Row(3, ("a", "b c")), Row(4, ("d", "e"))]
    assert (rows[0].cell(0), rows[0].cell(1), rows[0].cell(None)) == ("Title", "", "")


def test_a_workbook_is_read_as_it_is_shown():
    workbook = openpyxl.Workbook()
    sheet = workbook.create_sheet("Class")
    sheet["A3"], sheet["B3"], sheet["C3"], sheet["D3"] = "Åsa", 123, 20240001.0, 0.25
    sheet["B3"].number_format = "00000"
    rows = read_table(saved(workbook), "class.xlsx", max_rows=5).rows
    assert rows == [Row(3, ("Åsa", "00123", "20240001", "0.25"))]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b",,\n \n", "is empty"),
        (b'a,b\n"c,d\ne,f\n', "row 2: a quotation mark"),
        (b"a,b\n" * 101, "more than 100 rows"),
        (b"a" * (2**20 + 1), "larger than 1 MB"),
        (b"\xd0\xcf\x11\xe0rest", "old or locked"),
        (write_xlsx({"Class": TABLE})[:-200], "damaged"),
        (zipped({"word/document.xml": "<a/>"}), "not an .xlsx"),
    ],
    ids=range(8),
)
def test_bad_files_are_refused_with_the_cause(data, message):
    with pytest.raises(InputError, match=message):
        cells(data, max_bytes=2**20)


@pytest.mark.parametrize(
    "make",
    [
        lambda: workbook_file(f"<row>{'<c/>' * 2_000_000}</row>"),
        lambda: workbook_file(f"<a>{' ' * 2**20}</a>" * 20),
        lambda: workbook_file("", styles=f"<cellXfs>{'<xf/>' * 500_000}</cellXfs>"),
        lambda: workbook_file("<row/>", sheets=10_000),
        lambda: workbook_file(
            "<row>{}</row>".format('<c t="s"><v>0</v></c>' * 500),
            strings=f"<si><t>{'a' * 30_000}</t></si>",
        ),
        lambda: b"ab," * 1_000_000,
    ],
)
def test_costly_files_are_refused(make):
    with pytest.raises(InputError, match="too many cells, or too much formatting"):
        cells(make())


def test_a_stray_cell_and_a_million_empty_rows_are_no_burden():
    assert cells(b"a;b\r\n" + b";\r\n" * 2**20) == [("a", "b")]
    rows = '<row><c><v>1</v></c></row><row r="1048576"><c r="XFD1048576"/></row>'
    assert cells(workbook_file(rows)) == [("1",)]


def test_texts_dates_and_formulas_results_are_read():
    strings = "<si><r><t>奈</t></r><r><t>良_x000D_</t></r><rPh><t>なら</t></rPh></si>"
    row = (
        '<row><c t="s"><v>0</v></c><c r="C1" t="inlineStr"><is><t>Mei</t></is></c>'
        '<c t="str"><f>A1</f><v>Lin</v></c><c s="1"><v>45292</v></c><c t="b"><v>1</v></c>'
        "<c><v>1.2E+3</v></c><c><v>12345678901234567891</v></c></row>"
    )
    styles = '<cellXfs><xf/><xf numFmtId="14"/></cellXfs>'
    assert cells(workbook_file(row, strings=strings, styles=styles)) == [
        ("奈良", "", "Mei", "Lin", "2024-01-01 00:00:00", "True", "1200", "12345678901234567891")
    ]


def test_a_strict_workbook_is_read():
    with zipfile.ZipFile(io.BytesIO(workbook_file("<row><c><v>1</v></c></row>"))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    usual = rb"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006/"
    strict = {name: re.sub(usual, rb"purl.oclc.org/ooxml/\1/", xml) for name, xml in parts.items()}
    assert cells(zipped(strict)) == [("1",)]


def test_colons_separate_only_where_they_are_in_every_row():
    assert cells(b"First name:Surname:ID\nMei:Lin:7\n")[1] == ("Mei", "Lin", "7")
    assert cells(b"Class: 3B\nMei Lin\n") == [("Class: 3B",), ("Mei Lin",)]
    assert cells(b"Name,Seen\nMei,10:30:00\nJan,11:00:00\n")[1] == ("Mei", "10:30:00")


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.binary(max_size=60))
def test_any_bytes_give_rows_or_a_message(data):
    try:
        assert all(any(row) for row in cells(data))
    except InputError as error:
        assert "class.csv" in str(error)


RISKY = ["=1+1", "+1", "-ing form", "@home", " =1", "#N/A"]


def test_csv_has_one_bom_and_keeps_text_from_running():
    data = write_csv([["\ufeff改写", -1.5, None, 3], RISKY])
    assert data.startswith(codecs.BOM_UTF8) and data.count(codecs.BOM_UTF8) == 1
    assert list(csv.reader(io.StringIO(data.decode("utf-8-sig")))) == [
        ["改写", "-1.5", "", "3"],
        ["'=1+1", "'+1", "'-ing form", "'@home", "' =1", "#N/A"],
    ]


def test_xlsx_keeps_text_as_text_and_numbers_as_numbers():
    data = write_xlsx({"Answers": [["=header"], RISKY, ["00123", -1.5, None, "改\x0b写"]]})
    header, risky, mixed = openpyxl.load_workbook(io.BytesIO(data))["Answers"].rows
    assert (header[0].value, header[0].data_type) == ("=header", "s")
    assert [(cell.value, cell.data_type) for cell in risky] == [(text, "s") for text in RISKY]
    assert [cell.value for cell in mixed[:4]] == ["00123", -1.5, None, "改写"]
