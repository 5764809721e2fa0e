"""Characters whose meaning lies in their formatting."""

import re

from mammoth.docx.dingbats import dingbats

_PRIVATE = 0xF000
# Word stores a symbol font's letters as they were typed, or moved to the private use area.
_SYMBOL_FONTS = {
    font: {
        code + offset: meaning
        for (name, code), meaning in dingbats.items()
        for offset in (0, _PRIVATE)
        if name == font
    }
    for font in {name for name, _ in dingbats}
}
_SHIFTABLE = "0123456789+-−–=(), "
_SHIFTED = {
    "superscript": str.maketrans(_SHIFTABLE, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾, "),
    "subscript": str.maketrans(_SHIFTABLE, "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎, "),
}
_POWER = re.compile(r"([-−–]?(?:\d*[a-z](?:[-+−]\d+)?|\d+[./]\d+))( ?)")
UNKNOWN_SYMBOL = re.compile("[\uf020-\uf0ff]")


def in_font(text: str, font: str) -> str:
    """In the font Symbol, "m" is "μ"."""
    return text.translate(_SYMBOL_FONTS[font]) if font in _SYMBOL_FONTS else text


def shifted(text: str, position: str) -> str:
    """In Unicode's own small digits and signs, if it has them all."""
    shiftable = position in _SHIFTED and not text.strip(_SHIFTABLE)
    return text.translate(_SHIFTED[position]) if shiftable else text


def raised_or_lowered(text: str, position: str) -> str:
    """So that 10³ is not 103, nor 2ⁿ 2n. The "st" of "1st" stays as it is."""
    small = shifted(text, position)
    if position != "superscript" or small != text or not (power := _POWER.fullmatch(text)):
        return small
    return f"^{grouped(power[1])}{power[2]}"


def grouped(text: str) -> str:
    """In brackets, unless it is one sign or one number."""
    return text if len(text) == 1 or text.replace(".", "").isdecimal() else f"({text})"
