"""Word and Excel files from fragments of XML."""

import io
import zipfile

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006"
WORD_NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    f'xmlns:r="{OFFICE}/relationships" xmlns:m="{OFFICE}/math" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
    'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" '
    'xmlns:se="http://schemas.microsoft.com/office/word/2015/wordml/symex" '
    'xmlns:v="urn:schemas-microsoft-com:vml" xmlns:o="urn:schemas-microsoft-com:office:office"'
)
SHEET_NAMESPACE = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'


def zipped(parts: dict[str, str | bytes], method: int = zipfile.ZIP_DEFLATED) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def _links(*links: tuple[str, str]) -> str:
    """Each is a kind and a target, which is its id too."""
    listed = "".join(
        f'<Relationship Id="{target}" Type="{OFFICE}/relationships/{kind}" Target="{target}"/>'
        for kind, target in links
    )
    namespace = "http://schemas.openxmlformats.org/package/2006/relationships"
    return f'<Relationships xmlns="{namespace}">{listed}</Relationships>'


def word_file(body: str, embedded: dict[str, str | bytes] | None = None, **parts: str) -> bytes:
    """`parts` are the contents of styles, numbering, footnotes, header and the like."""
    embedded = embedded or {}
    links = [(kind, f"{kind}.xml") for kind in parts] + [("aFChunk", name) for name in embedded]
    parts["document"] = f"<w:body>{body}</w:body>"
    return zipped(
        {
            "_rels/.rels": _links(("officeDocument", "word/document.xml")),
            "word/_rels/document.xml.rels": _links(*links),
            **{f"word/{name}": content for name, content in embedded.items()},
            **{
                f"word/{kind}.xml": f"<w:{kind} {WORD_NAMESPACES}>{content}</w:{kind}>"
                for kind, content in parts.items()
            },
        }
    )


def workbook_file(rows: str, *, strings: str = "", styles: str = "", sheets: int = 1) -> bytes:
    """Every sheet is the same part."""
    listed = '<sheet name="Class" r:id="worksheet.xml"/>' * sheets
    parts = {
        "worksheet": f"<sheetData>{rows}</sheetData>",
        "sharedStrings": strings,
        "styles": styles,
    }
    return zipped(
        {
            "xl/workbook.xml": f'<workbook {SHEET_NAMESPACE} xmlns:r="{OFFICE}/relationships">'
            f"<sheets>{listed}</sheets></workbook>",
            "xl/_rels/workbook.xml.rels": _links(*((kind, f"{kind}.xml") for kind in parts)),
            **{
                f"xl/{kind}.xml": f"<{kind} {SHEET_NAMESPACE}>{content}</{kind}>"
                for kind, content in parts.items()
            },
        }
    )
