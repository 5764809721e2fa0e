import io
import zipfile

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paraphrase_engine.office.package import DAMAGE, TooComplex
from paraphrase_engine.office.word.markup import Loss
from paraphrase_engine.office.word.reader import MAX_PARAGRAPHS, read_docx
from paraphrase_engine.office.word.writer import write_docx
from tests.support.office import word_file, zipped


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(content, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{content}</w:p>"


def line(text, properties=""):
    return paragraph(run(text), properties)


def field(code, result=""):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")
    )
    shown = result and separate + run(result)
    return f"{begin}<w:r><w:instrText>{code}</w:instrText></w:r>{shown}{end}"


def maths(text):
    return f"<m:r><w:rPr/><m:t>{text}</m:t></m:r>"


def alternatives(new, old):
    choices = f"<mc:Choice>{new}</mc:Choice><mc:Fallback>{old}</mc:Fallback>"
    return f"<w:r><mc:AlternateContent>{choices}</mc:AlternateContent></w:r>"


def read(body, embedded=None, **parts):
    word = read_docx(word_file(body, embedded, **parts))
    return word.text, *sorted(word.losses, key=lambda loss: loss.value)


RAISED, LOWERED = (f'<w:vertAlign w:val="{to}script"/>' for to in ("super", "sub"))
BOX = f"<w:txbxContent>{line('In a box')}</w:txbxContent>"
EMOJI = '<se:symEx se:char="1F60A"/>'
FRACTION = f"<m:f><m:num>{maths('a+b')}</m:num><m:den>{maths('2')}</m:den></m:f>"
POWERS = "".join(
    f"<m:sSup><m:e>{maths('x')}</m:e><m:sup>{maths(power)}</m:sup></m:sSup>" for power in "2n"
)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>', ["μ"]),
        (run("m\uf061", '<w:rFonts w:ascii="Symbol"/>'), ["μα"]),
        (field(r'SYMBOL 109 \f "Symbol" \s 12'), ["μ"]),
        ('<w:r><w:sym w:font="Unknown" w:char="F041"/></w:r>', ["\ufffd", Loss.SYMBOLS]),
        (alternatives(EMOJI, "<w:t>😊</w:t>"), ["😊"]),
        (alternatives(EMOJI, ""), ["😊"]),
        (run("10") + run("-3", RAISED) + run(" CO") + run("2", LOWERED), ["10⁻³ CO₂"]),
        (run("1") + run("st", RAISED), ["1st"]),
        (run("2") + run("n+1", RAISED) + run(" 2") + run("n", RAISED), ["2^(n+1) 2^n"]),
        (f"<m:oMath>{maths('p&lt;')}{FRACTION}</m:oMath>", ["p<(a+b)/2"]),
        (f"<m:oMath><m:d><m:e>{POWERS}</m:e></m:d></m:oMath>", ["(x²x^n)"]),
        (f"<m:oMathPara>{f'<m:oMath>{maths(1)}</m:oMath>' * 2}</m:oMathPara>", ["1\n1"]),
        (f"<m:oMath><m:nary><m:e>{maths('x')}</m:e></m:nary></m:oMath>", ["[…]", Loss.EQUATIONS]),
        (
            '<w:r><w:object><o:OLEObject ProgID="Equation.3"/></w:object></w:r>',
            ["", Loss.EQUATIONS],
        ),
        ('<w:r><w:drawing><a:blip r:embed="gone"/></w:drawing></w:r>', ["", Loss.PICTURES]),
        (run("no", "<w:vanish/>") + run("yes", '<w:vanish w:val="0"/>'), ["yes", Loss.HIDDEN_TEXT]),
        (run("old", "<w:strike/>"), ["old", Loss.STRIKETHROUGH]),
        (
            f"<w:r><w:ruby><w:rt>{run('なら')}</w:rt><w:rubyBase>{run('奈良')}</w:rubyBase>"
            "</w:ruby></w:r>",
            ["奈良", Loss.PHONETIC_GUIDES],
        ),
        (field(r"EQ \* jc2 \o\ad(\s\up 9(なら),奈良)"), ["奈良", Loss.PHONETIC_GUIDES]),
        (field(r"EQ \f(1,2)"), ["", Loss.EQUATIONS]),
        (field("CITATION Sat21", "(Sato)"), ["(Sato)"]),
        (f'<w:fldSimple w:instr="DATE">{run("May")}</w:fldSimple>', ["May"]),
        (f'<w:hyperlink r:id="gone">{run("link")}</w:hyperlink>', ["link"]),
        (f"<w:sdt><w:sdtPr/><w:sdtContent><w:dir>{run('a')}</w:dir></w:sdtContent></w:sdt>", ["a"]),
        ('<w:r><w:br w:type="page"/></w:r>', ["\n"]),
        ("<w:r><w:br/><w:tab/><w:cr/><w:noBreakHyphen/><w:softHyphen/></w:r>", ["\n\t\n-"]),
        (f"<w:del>{run('no')}</w:del><w:ins>{run('yes')}</w:ins>", ["yes"]),
        (f"<w:moveFrom>{run('no')}</w:moveFrom><w:moveTo>{run('yes')}</w:moveTo>", ["yes"]),
        ('<w:r><w:commentReference w:id="1"/></w:r>', ["", Loss.COMMENTS]),
        ("<w:r><w:dayLong/></w:r>", ["", Loss.OTHER]),
    ],
)
def test_what_stands_in_a_line_is_kept_or_named_as_lost(content, expected):
    text, *losses = expected
    assert read(paragraph(run("(") + content + run(")"))) == (f"({text})", *losses)


@pytest.mark.parametrize(
    "properties",
    ['<w:framePr w:dropCap="drop"/>', "<w:rPr><w:del/></w:rPr>", "<w:rPr><w:vanish/></w:rPr>"],
)
def test_a_paragraph_whose_end_is_not_shown_runs_on(properties):
    assert read(line("S", properties) + line("ummer") + line("End", properties)) == ("Summer\nEnd",)


def test_a_page_break_beside_a_paragraphs_end_adds_no_line():
    page_break = '<w:r><w:br w:type="page"/></w:r>'
    assert read(paragraph(run("a") + page_break) + paragraph(page_break + run("b"))) == ("a\nb",)


@pytest.mark.parametrize("old", [f"<w:pict><v:shape>{BOX}</v:shape></w:pict>", "<w:pict/>"])
def test_a_text_box_comes_once_after_its_paragraph(old):
    box = alternatives(f"<w:drawing><a:graphic><a:off/>{BOX}</a:graphic></w:drawing>", old)
    assert read(paragraph(run("Bef") + box + run("ore"))) == ("Before\nIn a box",)


def test_a_table_gives_a_line_for_each_cell_of_the_rows_that_are_not_deleted():
    cells = f"<w:tc><w:tcPr/>{line('a')}</w:tc><w:tc>{line('b')}</w:tc>"
    rows = f"<w:tr>{cells}</w:tr><w:tr><w:trPr><w:del/></w:trPr>{cells}</w:tr>"
    assert read(f"<w:tbl><w:tblPr/>{rows}</w:tbl>") == ("a\nb",)


def test_styles_hand_down_hiding():
    styles = (
        '<w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>'
        '<w:style w:styleId="Hint"><w:basedOn w:val="Secret"/></w:style>'
        '<w:style w:styleId="Loop"><w:basedOn w:val="Loop"/></w:style>'
    )
    body = line("no", '<w:pStyle w:val="Hint"/>') + paragraph(
        run("no", '<w:rStyle w:val="Hint"/>') + run("yes", '<w:rStyle w:val="Loop"/>')
    )
    assert read(body, styles=styles) == ("yes", Loss.HIDDEN_TEXT)


def test_lists_are_numbered_as_word_numbers_them():
    levels = [("upperRoman", "%1.", 4), ("lowerLetter", "%1.%2)", 1), ("bullet", "\uf0b7", 1)]
    defined = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="{start}"/><w:numFmt w:val="{numerals}"/>'
        f'<w:lvlText w:val="{pattern}"/></w:lvl>'
        for depth, (numerals, pattern, start) in enumerate(levels)
    )
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>'
    numbering = f'<w:abstractNum w:abstractNumId="7">{defined}</w:abstractNum>' + "".join(
        f'<w:num w:numId="{number}"><w:abstractNumId w:val="7"/>{override}</w:num>'
        for number, override in [(1, ""), (2, ""), (3, restart)]
    )
    items = [(1, 0), (1, 1), (1, 1), (1, 2), (0, 0), (2, 0), (2, 1), (3, 0), (3, 0)]
    body = "".join(
        line("x", f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{number}"/></w:numPr>')
        for number, depth in items
    )
    [text] = read(body, numbering=numbering)
    assert text.split("\n") == [
        *("IV. x", "IV.a) x", "IV.b) x", "• x", "x", "V. x", "V.a) x", "I. x", "II. x")
    ]


def test_lists_made_with_words_own_styles():
    document, file = docx.Document(), io.BytesIO()
    for style in ("List Number", "List Number", "List Bullet"):
        document.add_paragraph("x", style)
    document.save(file)
    assert read_docx(file.getvalue()).text == "1. x\n2. x\n• x"


def test_notes_are_marked_and_follow_the_text():
    references = '<w:r><w:footnoteReference w:id="9"/><w:endnoteReference w:id="9"/></w:r>'
    rule = '<w:footnote w:type="separator"><w:p><w:r><w:separator/></w:r></w:p></w:footnote>'
    assert read(
        paragraph(run("Yes.") + references),
        footnotes=f'{rule}<w:footnote w:id="9">{line(" Foot")}</w:footnote>',
        endnotes=f'<w:endnote w:id="9">{line("End")}</w:endnote>',
    ) == ("Yes.[1][i]\n[1] Foot\n[i] End",)


def test_a_header_is_a_loss_unless_it_is_only_the_page_number():
    assert read(line("a"), header=line("Mei Lin")) == ("a", Loss.HEADERS)
    assert read(line("a"), footer=paragraph(field("PAGE", "2"))) == ("a",)


PAGE = "<title>No</title><p>It’s <b>5</b>\n m<sup>2</sup>.</p><ol><li><p>One<li>Two<br>Three</ol>"
PAGE_TEXT = "It’s 5 m².\n1. One\n2. Two\nThree"
ARCHIVE = (
    'Content-Type: multipart/related; boundary="b"\n\n--b\nContent-Type: text/html\n'
    "Content-Transfer-Encoding: quoted-printable\n\n<p>It=E2=80=99s</p>\n--b--\n"
)


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.html", PAGE, [f"A\n{PAGE_TEXT}"]),
        ("a.htm", PAGE.encode("utf-16"), [f"A\n{PAGE_TEXT}"]),
        ("a.mht", ARCHIVE, ["A\nIt’s"]),
        ("a.html", "b<img><i hidden>c</i>", ["A\nb", Loss.PICTURES, Loss.HIDDEN_TEXT]),
        ("a.html", PAGE.encode("cp1252"), ["A", Loss.EMBEDDED_FILES]),
        ("a.rtf", r"{\rtf1 b}", ["A", Loss.EMBEDDED_FILES]),
    ],
)
def test_embedded_web_pages_are_read(name, content, expected):
    assert read(line("A") + f'<w:altChunk r:id="{name}"/>', {name: content}) == tuple(expected)


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_strict_file_and_missing_parts_are_no_damage():
    parts = parts_of(word_file(line("Trains"), styles="", footnotes="", header=""))
    for area in (b"wordprocessingml", b"officeDocument"):
        usual, strict = b"schemas.openxmlformats.org/%s/2006/", b"purl.oclc.org/ooxml/%s/"
        parts = {name: xml.replace(usual % area, strict % area) for name, xml in parts.items()}
    del parts["word/footnotes.xml"], parts["word/header.xml"]
    assert read_docx(zipped(parts)).text == "Trains"


def test_large_pictures_do_not_count_against_a_file():
    parts = parts_of(word_file(line("a"))) | {"word/media/a.bmp": bytes(40 * 2**20)}
    assert read_docx(zipped(parts)).text == "a"


@pytest.mark.parametrize(
    "make",
    [
        lambda: word_file("<w:p/>" * (MAX_PARAGRAPHS + 1)),
        lambda: word_file("<w:r/>" * 1_000_000),
        lambda: word_file("<w:p>" * 70 + "</w:p>" * 70),
        lambda: word_file("<w:p>" * 1000 + "</w:p>" * 1000),
        lambda: word_file(" " * 30 * 2**20),
        lambda: word_file('<w:altChunk r:id="a.html"/>' * 50, {"a.html": " " * 2**20}),
        lambda: zipped(dict.fromkeys(map(str, range(5001)), "")),
    ],
)
def test_costly_files_are_refused(make):
    with pytest.raises(TooComplex):
        read_docx(make())


def test_entities_and_unusual_compression_are_refused():
    parts = parts_of(word_file(line("a")))
    with pytest.raises(DAMAGE):
        read_docx(zipped(parts, zipfile.ZIP_BZIP2))
    parts["word/document.xml"] = b'<!DOCTYPE d [<!ENTITY a "b">]>' + parts["word/document.xml"]
    with pytest.raises(DAMAGE):
        read_docx(zipped(parts))


HOLDERS = [
    "w:tbl w:tr w:tc",
    "w:sdt w:sdtContent",
    "w:customXml",
    "mc:AlternateContent mc:Choice",
    "w:p w:r w:pict v:shape w:txbxContent",
    "w:p w:ins w:r w:drawing a:graphic w:txbxContent",
]


def held(holder, parts):
    tags = holder.split()
    return "".join([*(f"<{tag}>" for tag in tags), *parts, *(f"</{tag}>" for tag in tags[::-1])])


@settings(max_examples=100, derandomize=True, deadline=None)
@given(
    st.recursive(
        st.just(line("word")),
        lambda inner: st.builds(held, st.sampled_from(HOLDERS), st.lists(inner, max_size=3)),
        max_leaves=8,
    )
)
def test_however_parts_nest_each_word_comes_once(body):
    text, *losses = read(body)
    assert (text.split(), losses) == (["word"] * body.count("word"), [])


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.text("ab <&\t\n’𠮷\u00a0"))
def test_a_written_file_reads_as_the_same_text(text):
    data = write_docx("Title", text)
    assert read_docx(data).text == text
    assert "\n".join(each.text for each in docx.Document(io.BytesIO(data)).paragraphs) == text
