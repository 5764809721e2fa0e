"""What a text's script says of its language. Chinese has two, which a corpus may mix."""

from collections.abc import Sequence

import langcodes
import regex

# These older encodings each hold the characters of one script.
_ENCODINGS = {"zh-hans": "gb2312", "zh-hant": "cp950"}
_HAN = regex.compile(r"\p{Han}")
_NOT_LATIN = regex.compile(r"[\p{L}--\p{Latin}--\p{Common}]", regex.V1)
# The language that a script most likely is, for a writer whose own has another.
_USUAL_LANGUAGES = {
    "Hiragana": "ja",
    "Katakana": "ja",
    "Hangul": "ko",
    "Arabic": "ar",
    "Cyrillic": "ru",
    "Greek": "el",
    "Hebrew": "he",
    "Devanagari": "hi",
    "Thai": "th",
}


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


def _script(language: str) -> str | None:
    return langcodes.get(language).maximize().script


def is_in_latin_letters(language: str) -> bool:
    return _script(language) == "Latn"


def language_of_script(word: str, first_language: str) -> str | None:
    """None for Latin letters, which may be English; "" for a script that says nothing."""
    # A stray letter from another keyboard does not make an English word foreign.
    if 2 * len(_NOT_LATIN.findall(word)) <= sum(map(str.isalpha, word)):
        return None
    own = first_language and _script(first_language)
    for script, usual in _USUAL_LANGUAGES.items():
        if regex.search(rf"\p{{{script}}}", word):
            return first_language if own == _script(usual) else usual
    if not _HAN.search(word):
        return first_language if own != "Latn" else ""
    if first_language == "ja":
        return first_language
    fitting = [script for script in _ENCODINGS if is_in_script(word, script)]
    return first_language if first_language in fitting else fitting[0]
