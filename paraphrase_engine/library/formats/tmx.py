"""Translation memories in TMX."""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from html.entities import name2codepoint
from itertools import islice
from xml.etree.ElementTree import Element, ParseError, XMLPullParser
from xml.parsers.expat import ErrorString

from paraphrase_engine.errors import InputError
from paraphrase_engine.library.files import InputFile
from paraphrase_engine.library.formats.parallel import Pair
from paraphrase_engine.library.formats.reader import MAX_LINE_CHARACTERS, Reader
from paraphrase_engine.library.languages import language_code

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
# These hold the formatting codes of the original document.
_CODES = {"bpt", "ept", "it", "ph", "ut"}
_MAX_UNIT_BYTES = 10 * MAX_LINE_CHARACTERS
_DECLARED = re.compile(rb"""<\?xml[^>]*encoding=["']([\w-]+)""")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_REFERENCE = re.compile(r"&(?:#(\d{1,8});|#x([0-9A-Fa-f]{1,8});|(\w{1,20});)?")
_UNFINISHED_REFERENCE = re.compile(r"&#?\w{0,20}\Z")


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _text(element: Element) -> str:
    inner = (("" if _name(part) in _CODES else _text(part)) + (part.tail or "") for part in element)
    return (element.text or "") + "".join(inner)


def _segments(unit: Element) -> dict[str, str]:
    return {
        (variant.get(_XML_LANG) or variant.get("lang") or "").lower(): _text(segment).strip()
        for variant in unit
        for segment in variant
        if _name(segment) == "seg"
    }


def _mended_reference(reference: re.Match[str]) -> str:
    decimal, hexadecimal, name = reference.groups()
    if name:
        return f"&#{name2codepoint[name]};" if name in name2codepoint else reference[0]
    if not (decimal or hexadecimal):
        return "&amp;"
    code = int(decimal) if decimal else int(hexadecimal, 16)
    return " " if code > sys.maxunicode or _NOT_IN_XML.match(chr(code)) else reference[0]


def _mended_blocks(reader: Reader, file: InputFile) -> Iterator[str]:
    """Translation tools copy control characters, "&" and "&nbsp;" from documents into their XML."""
    decoder, rest = Reader(_encoding(reader, file)).decoder(file), ""
    for block in reader.blocks(file):
        text = rest + decoder.decode(block)
        cut = found.start() if (found := _UNFINISHED_REFERENCE.search(text)) else len(text)
        text, rest = text[:cut], text[cut:]
        yield _NOT_IN_XML.sub(" ", _REFERENCE.sub(_mended_reference, text))


def _encoding(reader: Reader, file: InputFile) -> str:
    declared = found[1].decode() if (found := _DECLARED.match(file.head)) else ""
    # A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    return reader.given_encoding or ("" if declared.lower().startswith("utf") else declared)


def _units(reader: Reader, file: InputFile) -> Iterator[dict[str, str]]:
    """Each translation unit's text by language tag."""
    parser: XMLPullParser = XMLPullParser(["start", "end"])
    body, waiting = Element("body"), 0
    try:
        for block in _mended_blocks(reader, file):
            parser.feed(block)
            waiting += len(block)
            for event, element in parser.read_events():  # type: ignore[misc]
                assert isinstance(element, Element)
                if event == "start" and _name(element) == "body":
                    body = element
                elif event == "end" and _name(element) == "tu":
                    yield _segments(element)
                    body.clear()
                    waiting = 0
            if waiting > _MAX_UNIT_BYTES:
                raise InputError(f"{file.name} has a translation unit of more than 10 MB.")
        parser.close()
    except ParseError as error:
        raise InputError(
            f"{file.name}, line {error.position[0]:,}: "
            f"the XML is cut off or damaged ({ErrorString(error.code)})."
        ) from error
    except RecursionError as error:
        raise InputError(f"{file.name}: the tags of a segment are nested too deeply.") from error


def _is_english(tag: str) -> bool:
    return tag.replace("_", "-").partition("-")[0] in ("en", "eng")


def other_language(reader: Reader, file: InputFile, given: str) -> tuple[set[str], str]:
    """The tags to pair with English, and their language: the one given, or else the commonest."""
    texts = defaultdict(list)
    for unit in islice(_units(Reader(reader.given_encoding), file), 2000):
        if any(map(_is_english, unit)):
            for tag, text in unit.items():
                texts[tag].append(text)
    codes = {}
    for tag in filter(lambda tag: not _is_english(tag), texts):
        with suppress(InputError):
            codes[tag] = language_code(tag, texts[tag])
    counts = Counter(code for tag, code in codes.items() for _ in texts[tag])
    if not counts:
        raise InputError(f"{file.name} does not pair English with another language.")
    language = counts.most_common(1)[0][0]
    if given and not _is_english(given):
        language = language_code(given, [text for each in texts.values() for text in each])
        if language not in counts:
            raise InputError(f"{file.name} has no text in {given}. It has: {', '.join(counts)}.")
    return {tag for tag, code in codes.items() if code == language}, language


def read_tmx(reader: Reader, file: InputFile, tags: set[str]) -> Iterator[Pair]:
    number = 0
    for number, unit in enumerate(_units(reader, file), start=1):
        english = next((text for tag, text in unit.items() if _is_english(tag)), "")
        other = next((text for tag, text in unit.items() if tag in tags), "")
        if "\ufffd" in english + other:
            reader.skip_undecodable(file, number, unit="unit")
        elif english and other:
            yield english, other, None
    reader.judge(file, number)
