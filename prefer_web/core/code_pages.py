"""The encodings that a person can choose for a file that is not Unicode."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

CODE_PAGES = {
    "cp1252": _("Western European (Windows-1252)"),
    "mac_roman": _("Western European on a Mac (Mac Roman)"),
    "cp850": _("Western European, MS-DOS (850)"),
    "cp1256": _("Arabic and Persian (Windows-1256)"),
    "cp1257": _("Baltic (Windows-1257)"),
    "cp1250": _("Central European (Windows-1250)"),
    "gb18030": _("Chinese, simplified (GB18030, GBK)"),
    "cp950": _("Chinese, traditional (Big5)"),
    "cp1251": _("Cyrillic (Windows-1251)"),
    "cp1253": _("Greek (Windows-1253)"),
    "cp1255": _("Hebrew (Windows-1255)"),
    "cp932": _("Japanese (Shift JIS)"),
    "cp949": _("Korean (EUC-KR)"),
    "cp874": _("Thai (Windows-874)"),
    "cp1254": _("Turkish (Windows-1254)"),
    "cp1258": _("Vietnamese (Windows-1258)"),
}


def code_page_name(code_page: str) -> str:
    return str(CODE_PAGES.get(code_page, code_page))


def assumption(code_page: str) -> str:
    """What to say above the text of a file that was read in a code page."""
    return _(
        "This file is not Unicode, so it was read as %s. "
        "If some letters look wrong, choose another encoding."
    ) % code_page_name(code_page)


def misfit(code_page: str) -> str:
    """What to say for a `WrongCodePage`."""
    return _(
        "This file is not Unicode, and it cannot be read as %s. Choose another encoding."
    ) % code_page_name(code_page)


class CodePageField(forms.ChoiceField):
    """Cleans to "" until one is chosen, which `decode` takes as the default."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(label=_("Encoding"), choices=CODE_PAGES, required=False, **kwargs)
