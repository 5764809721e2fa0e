"""The formatting that changes what a text says, which styles hand down as they do any other."""

from paraphrase_engine.office.word.markup import Element, W, child, is_on, value

Format = dict[str, str]

_SWITCHES = {W + name: name for name in ("vanish", "strike", "dstrike")}
_MAX_ANCESTORS = 20


def own_format(properties: Element | None) -> Format:
    """From a `w:rPr` or a `w:pPr`."""
    found = {}
    tags = (*_SWITCHES, W + "vertAlign", W + "rFonts", W + "numPr")
    for each in () if properties is None else properties.iterchildren(tags):
        if each.tag in _SWITCHES:
            found[_SWITCHES[each.tag]] = "on" if is_on(each) else ""
        elif each.tag == W + "vertAlign":
            found["position"] = each.get(W + "val", "")
        elif each.tag == W + "numPr":
            found |= {name: given for name in ("numId", "ilvl") if (given := value(each, name))}
        elif font := each.get(W + "ascii") or each.get(W + "hAnsi") or each.get(W + "asciiTheme"):
            found["font"] = font
    return found


class Styles:
    def __init__(self, root: Element | None) -> None:
        styles = () if root is None else root.iterchildren(W + "style")
        self._styles = {style.get(W + "styleId"): style for style in styles}
        self._own: dict[str, tuple[Format, str]] = {}
        self._formats: dict[str, Format] = {"": {}}

    def format(self, name: str) -> Format:
        if name not in self._formats:
            found: Format = {}
            ancestor = name
            for _ in range(_MAX_ANCESTORS):
                if ancestor in self._styles:
                    own, ancestor = self._own_and_parent(ancestor)
                    found = own | found
            self._formats[name] = found
        return self._formats[name]

    def _own_and_parent(self, name: str) -> tuple[Format, str]:
        if name not in self._own:
            style = self._styles[name]
            own = own_format(child(style, W + "pPr")) | own_format(child(style, W + "rPr"))
            self._own[name] = own, value(style, "basedOn")
        return self._own[name]
