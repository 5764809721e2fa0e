"""The first languages that a learner can choose."""

from django.conf.locale import LANG_INFO
from django.utils.translation import gettext as _

_SCRIPTS = ("zh-hans", "zh-hant")


def language_choices(none: str = "") -> list[tuple[str, str]]:
    """Each language under its English name and its own, after a choice labelled `none`."""
    choices = [
        (code, f"{info['name']} – {info['name_local']}")
        for code, info in LANG_INFO.items()
        if code != "en" and "name" in info and ("-" not in code or code in _SCRIPTS)
    ]
    return [("", none or _("Not chosen")), *sorted(choices, key=lambda choice: choice[1])]
