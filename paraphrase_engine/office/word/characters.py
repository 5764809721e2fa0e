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
UNKNOWN_SYMBOL = re.compile("[\uf020-\uf0ff]")


def in_font(text: str, font: str) -> str:
    """In the font Symbol, "m" is "μ"."""
    return text.translate(_SYMBOL_FONTS[font]) if font in _SYMBOL_FONTS else text


def shifted(text: str, position: str) -> str:
    """Raised or lowered numbers, so that 10³ is not 103. The "st" of "1st" stays as it is."""
    shiftable = position in _SHIFTED and not text.strip(_SHIFTABLE)
    return text.translate(_SHIFTED[position]) if shiftable else text
