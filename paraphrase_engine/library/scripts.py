"""Chinese is one language in two scripts, and a corpus may mix them line by line."""

from collections.abc import Sequence

import regex

# These older encodings each hold the characters of one script.
_ENCODINGS = {"zh-hans": "gb2312", "zh-hant": "cp950"}
_HAN = regex.compile(r"\p{Han}")


def source_language(languages: Sequence[str], wanted: str) -> str:
    """Which of a source's languages serves a reader of `wanted`; "" if none does."""
    if wanted in languages:
        return wanted
    return next((each for each in languages if {each, wanted} <= _ENCODINGS.keys()), "")


def is_in_script(text: str, language: str) -> bool:
    if language not in _ENCODINGS:
        return True
    characters = "".join(_HAN.findall(text))
    lacking = {
        script: characters.encode(encoding, "replace").decode(encoding).count("?")
        for script, encoding in _ENCODINGS.items()
    }
    return lacking[language] == min(lacking.values())
