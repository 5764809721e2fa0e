"""Rewrites as plain text, in place, whatever mammoth would drop or garble, and notes the losses.

Formatting is then stripped, because mammoth is slow over each element.
"""

import re
from dataclasses import dataclass, field

from lxml import etree

from paraphrase_engine.office.word.characters import in_font, raised_or_lowered
from paraphrase_engine.office.word.equations import M, NotLinear, linear
from paraphrase_engine.office.word.lists import Lists, numeral
from paraphrase_engine.office.word.markup import (
    LINE_BREAK,
    PAGE_BREAK,
    Element,
    Loss,
    W,
    child,
    drop,
    make_text,
    sweep,
    unwrap,
    value,
)
from paraphrase_engine.office.word.styles import Format, Styles, own_format

_MC = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
_EMOJI = "{http://schemas.microsoft.com/office/word/2015/wordml/symex}"
_CHARACTERS = {
    W + "tab": "\t",
    W + "ptab": "\t",
    W + "cr": LINE_BREAK,
    W + "noBreakHyphen": "-",
    W + "softHyphen": "",
}
_ARTWORK = ("{*}blip", "{*}imagedata", "{*}chart", "{*}textpath")
# Older versions of Word write a phonetic guide as a field: EQ ... \o\ad(\s\up 9(guide),base)
_GUIDE_FIELD = re.compile(r"\\s\\up ?\d+\([^()]*\)[,;]([^()]*)\)\s*$")
_SYMBOL_FIELD = re.compile(r'SYMBOL (\d{1,4}) +\\f "([^"]*)"')
# These fields store no result.
_LOST_FIELDS = {
    "EQ": Loss.EQUATIONS,
    "SYMBOL": Loss.SYMBOLS,
    **dict.fromkeys(("AUTONUM", "AUTONUMLGL", "AUTONUMOUT", "LISTNUM", "FORMDROPDOWN"), Loss.OTHER),
    "FORMCHECKBOX": Loss.SYMBOLS,
}


def _tags(names: str) -> list[str]:
    return [W + name for name in names.split()]


_WRAPPERS = _tags("hyperlink smartTag customXml sdt sdtContent dir bdo ruby rubyBase")
_WORDLESS = _tags(
    "sectPr tblPr tblPrEx tblGrid tcPr sdtPr sdtEndPr smartTagPr customXmlPr rubyPr fldData "
    "bookmarkStart bookmarkEnd proofErr permStart permEnd lastRenderedPageBreak "
    "commentRangeStart commentRangeEnd footnoteRef endnoteRef customXmlInsRangeStart "
    "customXmlInsRangeEnd customXmlDelRangeStart customXmlDelRangeEnd"
)


@dataclass
class Preparer:
    styles: Styles
    lists: Lists
    losses: set[Loss] = field(default_factory=set)
    # The mark of each note that the text refers to, by kind and id.
    note_marks: dict[tuple[str, str], str] = field(default_factory=dict)
    _note_counts: dict[str, int] = field(default_factory=dict)

    def prepare(self, root: Element) -> None:
        etree.strip_elements(root, *_WORDLESS, M + "oMathParaPr")
        etree.strip_tags(root, *_WRAPPERS)
        for step in (
            _choose_alternatives,
            self._drop_unseen,
            self._keep_only_text_boxes,
            self._write_equations,
            self._write_fields,
            self._write_paragraphs,
            _join_texts,
        ):
            step(root)
            sweep(root)

    def _drop_unseen(self, root: Element) -> None:
        losses = {W + "rt": Loss.PHONETIC_GUIDES, W + "commentReference": Loss.COMMENTS}
        for element in list(root.iter(*losses, W + "del", W + "moveFrom")):
            if element.tag in losses:
                self.losses.add(losses[element.tag])
            # Among properties, these say that a paragraph's end or a table's row is deleted.
            if element.tag in losses or not element.getparent().tag.endswith("Pr"):
                drop(element)

    def _keep_only_text_boxes(self, root: Element) -> None:
        for drawing in list(root.iter(*_tags("drawing pict object"))):
            if _holds(drawing, W + "txbxContent"):
                self._unwrap_text_boxes(drawing)
                # mammoth puts what a `w:pict` holds after its paragraph.
                drawing.tag = W + "pict"
            else:
                self.losses.add(_loss_of(drawing))
                drop(drawing)

    def _unwrap_text_boxes(self, shape: Element) -> None:
        for part in shape:
            if part.tag == W + "txbxContent":
                unwrap(part)
            elif _holds(part, W + "txbxContent"):
                self._unwrap_text_boxes(part)
                unwrap(part)
            else:
                if _holds(part, *_ARTWORK):
                    self.losses.add(Loss.PICTURES)
                drop(part)

    def _write_equations(self, root: Element) -> None:
        for display in list(root.iter(M + "oMathPara")):
            for later in display.findall(M + "oMath")[1:]:
                later.insert(0, line_break := etree.Element(M + "t"))
                line_break.text = LINE_BREAK
            unwrap(display)
        for equation in list(root.iter(M + "oMath")):
            try:
                make_text(equation, linear(equation))
            except NotLinear:
                make_text(equation, "[…]")
                self.losses.add(Loss.EQUATIONS)

    def _write_fields(self, root: Element) -> None:
        code: list[str] = []
        for element in list(root.iter(*_tags("fldChar instrText fldSimple"))):
            text = ""
            if element.tag == W + "instrText":
                code.append(element.text or "")
            elif element.tag == W + "fldChar":
                if element.get(W + "fldCharType") == "end":
                    text = self._field_text("".join(code))
                code = []
            elif _holds(element, W + "t"):
                unwrap(element)
                continue
            else:
                text = self._field_text(element.get(W + "instr", ""))
            make_text(element, text)

    def _field_text(self, code: str) -> str:
        """For a field that stores no result."""
        name = code.strip().partition(" ")[0].upper()
        if name == "EQ" and (guide := _GUIDE_FIELD.search(code)):
            self.losses.add(Loss.PHONETIC_GUIDES)
            return guide[1]
        if (symbol := _SYMBOL_FIELD.search(code)) and int(symbol[1]) >= ord(" "):
            return in_font(chr(int(symbol[1])), symbol[2])
        if name in _LOST_FIELDS:
            self.losses.add(_LOST_FIELDS[name])
        return ""

    def _write_paragraphs(self, root: Element) -> None:
        # The first of the paragraphs that run on into the one at hand.
        first = None
        for paragraph in list(root.iter(W + "p")):
            properties = child(paragraph, W + "pPr")
            style = value(properties, "pStyle")
            inherited = self.styles.format(style)
            for run in _runs(paragraph):
                self._write_run(run, inherited)
            first = paragraph if first is None else first
            if _runs_on(properties, inherited):
                _mark_end_deleted(paragraph)
            else:
                listed = inherited | own_format(properties)
                label = self.lists.next_label(
                    listed.get("numId", ""), listed.get("ilvl", ""), style
                )
                if label:
                    first.insert(0, text := etree.Element(W + "t"))
                    text.text = f"{label} "
                first = None
            if properties is not None:
                drop(properties)

    def _write_run(self, run: Element, inherited: Format) -> None:
        properties = child(run, W + "rPr")
        shown = inherited
        if properties is not None:
            shown = shown | self.styles.format(value(properties, "rStyle")) | own_format(properties)
            drop(properties)
        if shown.get("vanish"):
            if any((text.text or "").strip() for text in run.iter(W + "t")):
                self.losses.add(Loss.HIDDEN_TEXT)
            drop(run)
            return
        for part in run:
            if part.tag == W + "r":
                self._write_run(part, shown)
            elif (text := self._text_of(part, shown)) is not None:
                make_text(part, text)
        unwrap(run)

    def _text_of(self, part: Element, shown: Format) -> str | None:
        """None for what mammoth knows best."""
        tag = part.tag
        if tag == W + "t":
            text = part.text or ""
            if (shown.get("strike") or shown.get("dstrike")) and text.strip():
                self.losses.add(Loss.STRIKETHROUGH)
            text = in_font(text, shown.get("font", ""))
            return raised_or_lowered(text, shown.get("position", ""))
        if tag == W + "br":
            return PAGE_BREAK if part.get(W + "type") in ("page", "column") else LINE_BREAK
        if tag == W + "sym":
            return _symbol(part.get(W + "char", ""), part.get(W + "font", ""))
        if tag == _EMOJI + "symEx":
            return _symbol(part.get(_EMOJI + "char", ""), "")
        if tag in (W + "footnoteReference", W + "endnoteReference"):
            return self._note_mark(tag[len(W) : -len("Reference")], part.get(W + "id", ""))
        return _CHARACTERS.get(tag)

    def _note_mark(self, kind: str, note_id: str) -> str:
        if (kind, note_id) not in self.note_marks:
            number = self._note_counts[kind] = self._note_counts.get(kind, 0) + 1
            numerals = "lowerRoman" if kind == "endnote" else "decimal"
            self.note_marks[kind, note_id] = f"[{numeral(number, numerals)}]"
        return self.note_marks[kind, note_id]


def _choose_alternatives(root: Element) -> None:
    """Word stores text boxes and emoji twice, for newer and for older programs."""
    for group in list(root.iter(_MC + "AlternateContent")):
        worded = (each for each in group if _holds(each, W + "t"))
        chosen = next(worded, next(iter(group), None))
        for alternative in group:
            (unwrap if alternative is chosen else drop)(alternative)
        unwrap(group)


def _holds(element: Element, *tags: str) -> bool:
    return next(element.iter(*tags), None) is not None


def _loss_of(drawing: Element) -> Loss:
    for program in drawing.iter("{*}OLEObject"):
        is_equation = program.get("ProgID", "").startswith("Equation")
        return Loss.EQUATIONS if is_equation else Loss.EMBEDDED_FILES
    return Loss.PICTURES


def _runs(parent: Element) -> list[Element]:
    """A paragraph's own, without those of its text boxes."""
    runs = []
    for each in parent:
        if each.tag == W + "r":
            runs.append(each)
        elif each.tag in (W + "ins", W + "moveTo"):
            runs += _runs(each)
            unwrap(each)
    return runs


def _symbol(code: str, font: str) -> str:
    """A symbol that has no letter in Unicode comes in the private use area."""
    number = int(code, 16) if re.fullmatch(r"1?[0-9A-Fa-f]{1,4}", code) else 0
    character = in_font(chr(number), font)
    return character if character.isprintable() or character == "\u200d" else "\uf0ff"


def _runs_on(properties: Element | None, inherited: Format) -> bool:
    """Whether a paragraph is a drop capital, or its end is hidden or deleted."""
    frame, end = child(properties, W + "framePr"), child(properties, W + "rPr")
    return bool(
        (frame is not None and frame.get(W + "dropCap") in ("drop", "margin"))
        or any(child(end, W + change) is not None for change in ("del", "moveFrom"))
        or (inherited | own_format(end)).get("vanish")
    )


def _mark_end_deleted(paragraph: Element) -> None:
    """mammoth joins such a paragraph to the next."""
    for name in ("pPr", "rPr", "del"):
        paragraph = etree.SubElement(paragraph, W + name)


def _join_texts(root: Element) -> None:
    groups: list[list[Element]] = []
    for text in root.iter(W + "t"):
        if groups and text.getprevious() is groups[-1][-1]:
            groups[-1].append(text)
        else:
            groups.append([text])
    for first, *rest in groups:
        # Word shows a line end inside a text as a space.
        joined = "".join(text.text or "" for text in (first, *rest))
        make_text(first, re.sub("\r\n?|\n", " ", joined))
        for text in rest:
            drop(text)
