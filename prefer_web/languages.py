"""The first languages that a learner can choose."""

from django.conf.locale import LANG_INFO

_SCRIPTS = ("zh-hans", "zh-hant")


def language_choices() -> list[tuple[str, str]]:
    """Each language under its English name and its own."""
    choices = [
        (code, f"{info['name']} – {info['name_local']}")
        for code, info in LANG_INFO.items()
        if code != "en" and "name" in info and ("-" not in code or code in _SCRIPTS)
    ]
    return sorted(choices, key=lambda choice: choice[1])
