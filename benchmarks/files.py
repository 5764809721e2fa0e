"""CPU time and extra memory of opening essays and rosters, and of the .docx download.

Each kind of file is doubled in size until it is refused, and then tried at eight times that size.
Each file is read in a new process.
"""

import argparse
import multiprocessing
import resource
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path

from paraphrase_engine.errors import InputError
from paraphrase_engine.office.package import DAMAGE, TooComplex
from paraphrase_engine.office.word.reader import read_docx
from paraphrase_engine.office.word.writer import write_docx
from paraphrase_engine.spreadsheets import MAX_BYTES, read_table
from tests.support.office import word_file, workbook_file, zipped

ROSTER_ROWS = 5030
FIRST_SIZE, LAST_SIZE = 2000, 20_000_000
_WORD = "<w:r><w:t>a </w:t></w:r>"
_EDITED = (
    '<w:proofErr w:type="spellStart"/><w:r w:rsidRPr="00A1B2C3"><w:rPr>'
    '<w:rFonts w:ascii="Arial" w:hAnsi="Arial" w:cs="Arial"/><w:sz w:val="24"/><w:szCs w:val="24"/>'
    '<w:lang w:val="en-GB"/></w:rPr><w:t xml:space="preserve">words </w:t></w:r>'
)
_LIST = (
    '<w:abstractNum w:abstractNumId="1"><w:lvl w:ilvl="0"><w:lvlText w:val="%1."/></w:lvl>'
    '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num>'
)
_ITEM = f'<w:p><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>{_WORD}</w:p>'
_CHUNK = '<w:altChunk r:id="page.html"/>'
_SHARED = '<c t="s"><v>0</v></c>'


def _paragraph(content: str) -> bytes:
    return word_file(f"<w:p>{content}</w:p>")


def _numbered(pattern: str, count: int) -> str:
    return "".join(pattern.format(n, n + 1) for n in range(count))


def _nested(tags: str, content: str, times: int) -> str:
    names = tags.split() * times
    return "".join([*(f"<{n}>" for n in names), content, *(f"</{n}>" for n in names[::-1])])


def _archive(content: str) -> bytes:
    return word_file('<w:altChunk r:id="page.mht"/>', {"page.mht": content})


def _roster(students: int) -> bytes:
    cells = (f'<c t="s" s="0"><v>{{{n % 2}}}</v></c>' for n in range(4))
    return workbook_file(
        _numbered(f"<row>{''.join(cells)}</row>", students),
        strings=_numbered("<si><t>Student {}</t></si>", 2 * students),
    )


KINDS: dict[str, Callable[[int], bytes]] = {
    "edited words.docx": lambda n: word_file(f"<w:p>{_EDITED * 100}</w:p>" * (n // 100)),
    "paragraphs.docx": lambda n: word_file(f"<w:p>{_WORD}</w:p>" * n),
    "runs.docx": lambda n: _paragraph(_WORD * n),
    "empty runs.docx": lambda n: _paragraph("<w:r/>" * n),
    "tabs.docx": lambda n: _paragraph(f"<w:r>{'<w:tab/>' * n}</w:r>"),
    "unknown elements.docx": lambda n: _paragraph(_numbered("<w:x{}/>", n)),
    "formatting.docx": lambda n: _paragraph(f"<w:r><w:rPr>{'<w:strike/>' * n}</w:rPr></w:r>"),
    "attributes.docx": lambda n: _paragraph("<w:r {}/>".format(_numbered('a{}="" ', n))),
    "namespaces.docx": lambda n: word_file(
        "<w:p {}>{}</w:p>".format(_numbered('xmlns:a{0}="u{0}" ', n), _WORD * n)
    ),
    "inner namespace.docx": lambda n: word_file(
        f'<w:sdt xmlns:x="u"><w:p>{"<x:a/>" * n}</w:p></w:sdt>'
    ),
    "repeated namespace.docx": lambda n: _paragraph(
        '<w:r xmlns:x="u"/>' * (n // 50) + f'<w:r xmlns:x="u">{"<x:a/>" * n}</w:r>'
    ),
    "deletion.docx": lambda n: _paragraph(f"<w:del>{_WORD * n}</w:del>"),
    "one long text.docx": lambda n: _paragraph(f"<w:r><w:t>{'𠮷' + 'a' * 10 * n}</w:t></w:r>"),
    "nested tables.docx": lambda n: word_file(_nested("w:tbl w:tr w:tc", "<w:p/>", 19) * (n // 50)),
    "nested boxes.docx": lambda n: word_file(
        _nested("w:p w:r w:pict w:txbxContent", f"<w:p>{_WORD * n}</w:p>", 14)
    ),
    "nested alternatives.docx": lambda n: _paragraph(
        _nested("mc:AlternateContent mc:Choice", "<w:r/>" * n, 29)
    ),
    "equation.docx": lambda n: _paragraph(f"<m:oMath>{'<m:d/>' * n}</m:oMath>"),
    "field.docx": lambda n: _paragraph('<w:fldSimple w:instr="EQ {}"/>'.format(r"\s\up 1(a)," * n)),
    "list items.docx": lambda n: word_file(_ITEM * n, numbering=_LIST),
    "lists.docx": lambda n: word_file(
        _ITEM,
        numbering=_numbered('<w:abstractNum w:abstractNumId="{}"><w:lvl/></w:abstractNum>', n),
    ),
    "list levels.docx": lambda n: word_file(
        _ITEM, numbering=f"<w:abstractNum>{'<w:lvl/>' * n}</w:abstractNum>"
    ),
    "styles.docx": lambda n: word_file(
        "<w:p>{}</w:p>".format(_numbered('<w:r><w:rPr><w:rStyle w:val="{}"/></w:rPr></w:r>', n)),
        styles=_numbered('<w:style w:styleId="{}"><w:basedOn w:val="{}"/></w:style>', n),
    ),
    "notes.docx": lambda n: word_file(
        "<w:p><w:r>{}</w:r></w:p>".format(_numbered('<w:footnoteReference w:id="{}"/>', n)),
        footnotes=_numbered(f'<w:footnote w:id="{{}}"><w:p>{_WORD}</w:p></w:footnote>', n),
    ),
    "web page.docx": lambda n: word_file(_CHUNK, {"page.html": "<b>a</b>" * n}),
    "web page's lines.docx": lambda n: word_file(_CHUNK, {"page.html": "<pre>" + "a\n" * n}),
    "web page repeated.docx": lambda n: word_file(_CHUNK * (n // 10), {"page.html": "é " * 200}),
    "web page's attributes.docx": lambda n: word_file(
        _CHUNK, {"page.html": "<p {}>a".format(_numbered("a{} ", n))}
    ),
    "nested web page.docx": lambda n: word_file(_CHUNK, {"page.html": "<b>" * n + "</i>" * n}),
    "web archive's header.docx": lambda n: _archive(f'Content-Type: multipart/a; a="{";" * n}'),
    "web archive's parts.docx": lambda n: _archive(
        "Content-Type: multipart/a; boundary=b\n\n" + "--b\n\n" * n
    ),
    "parts.docx": lambda n: zipped(dict.fromkeys(map(str, range(n)), "")),
    "roster.xlsx": lambda n: _roster(n * 5 // 4),
    "cells.xlsx": lambda n: workbook_file(f"<row>{'<c/>' * n}</row>"),
    "inline texts.xlsx": lambda n: workbook_file(
        "<row>{}</row>".format('<c t="inlineStr"><is><r/><r/><r/></is></c>' * n)
    ),
    "rows.xlsx": lambda n: workbook_file("<row/>" * n),
    "wide rows.xlsx": lambda n: workbook_file('<row><c r="ALL1"><v>1</v></c></row>' * (n // 100)),
    "sheets.xlsx": lambda n: workbook_file("<row/>", sheets=n),
    "dates.xlsx": lambda n: workbook_file(
        "<row>{}</row>".format("<c><v>1</v></c>" * 100) * (n // 100),
        styles='<cellXfs><xf numFmtId="14"/></cellXfs>',
    ),
    "nested cells.xlsx": lambda n: workbook_file(_nested("row c", "<t/>" * n, 100)),
    "one long text.xlsx": lambda n: workbook_file("", strings=f"<si><t>𠮷{'_x0041_' * n}</t></si>"),
    "shared texts.xlsx": lambda n: workbook_file("", strings="<si/>" * n),
    "one shared text.xlsx": lambda n: workbook_file(
        f"<row>{_SHARED * 100}</row>" * (n // 1000), strings=f"<si><t>{'é ' * 10_000}</t></si>"
    ),
    "styles.xlsx": lambda n: workbook_file("", styles=f"<cellXfs>{'<xf/>' * n}</cellXfs>"),
    "formats.xlsx": lambda n: workbook_file(
        "",
        styles="<numFmts>{}</numFmts>".format(
            _numbered(f'<numFmt numFmtId="{{}}" formatCode="{"[" * 50}"/>', n)
        ),
    ),
    "long cells.csv": lambda n: f"𠮷{'a ' * 1020}\n".encode() * min(n, 5000),
    "cells.csv": lambda n: f"{'é,' * 999}\n".encode() * (n // 1000),
    "one row.csv": lambda n: b"ab," * n,
    "blank lines.csv": lambda n: b" \n" * n + b"a",
    "accents.csv": lambda n: ("a" + "\u0301\u0316" * 500 * min(n // 1000, 60) + "\n").encode() * 40,
    "lines.download": lambda n: b"a\n" * min(n, 50_000),
    "empty lines.download": lambda n: b"\n" * min(n, 100_000),
    "tabs.download": lambda n: b"a\t" * min(n, 50_000),
}


def _cost(name: str, data: bytes) -> tuple[bool, float, float]:
    """Whether the file was read, CPU seconds, and how far the peak of memory rose in MB."""
    before, began, was_read = resource.getrusage(resource.RUSAGE_SELF), time.process_time(), False
    with suppress(TooComplex):
        if name.endswith(".docx"):
            with suppress(*DAMAGE):
                was_read = bool(read_docx(data))
        elif name.endswith(".download"):
            was_read = bool(write_docx("", data.decode()))
        else:
            try:
                was_read = bool(read_table(data, name, max_rows=ROSTER_ROWS))
            except InputError as refusal:
                was_read = "is empty" in str(refusal)
    seconds, after = time.process_time() - began, resource.getrusage(resource.RUSAGE_SELF)
    return was_read, seconds, (after.ru_maxrss - before.ru_maxrss) / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="kinds, or .docx, .xlsx and .csv files of your own")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([read_docx.__module__, read_table.__module__])
    with ProcessPoolExecutor(1, context, max_tasks_per_child=1) as processes:
        for name in parser.parse_args().only or KINDS:
            costs: list[tuple[int, bool, float, float]] = []
            size, previous = FIRST_SIZE, b""
            while size < LAST_SIZE and sum(not was_read for _, was_read, *_ in costs) < 2:
                data = KINDS[name](size) if name in KINDS else Path(name).read_bytes()
                if len(data) > MAX_BYTES or data == previous:
                    break
                costs.append((size, *processes.submit(_cost, name, data).result()))
                size, previous = size * (2 if costs[-1][1] else 8), data
            read = [(size, seconds) for size, was_read, seconds, _ in costs if was_read][-2:]
            sized = "{0:,} in {1:.2f} s" if name in KINDS else "it"
            growth = ", ".join(sized.format(*each) for each in read)
            print(
                f"{name:28} at most {max(cost[2] for cost in costs):.2f} s and "
                f"{max(cost[3] for cost in costs):3.0f} MB; read {growth or 'none'}",
                flush=True,
            )


if __name__ == "__main__":
    main()
