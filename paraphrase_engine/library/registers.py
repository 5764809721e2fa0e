"""Which register a source's sentences are in, when nobody has said."""

import re
from collections.abc import Sequence

from paraphrase_engine.library.records import Register

SAMPLE_SENTENCES = 1000
_ENOUGH_SENTENCES = 50
_KNOWN_SPEECHES = re.compile(r"\bsotu\b|europarl|state of the union|hansard", re.IGNORECASE)
_CHAMBER = re.compile(
    r"\b(?:Mr|Madam)\.? (?:President|Speaker)|\b(?:Commission(?:er)?|Parliament|Congress)\b"
    r"|\b(?:[Ff]ellow citizens|[Ll]adies and gentlemen|honou?rable|our [Nn]ation|our country)\b"
)
_SPEAKER = re.compile(r"\b(?:I|[Ww]e|[Oo]ur|[Mm]y)\b")
_PERSONAL = re.compile(r"\b(?:I|me|[Mm]y|[Yy]our?|[Hh]e|[Ss]he)\b")
_REPORTED = re.compile(r"\b(?:said|says)\b")
_LONG_WORD = re.compile(r"[a-z]{9}")


def guess_register(name: str, sentences: Sequence[str]) -> Register:
    if _KNOWN_SPEECHES.search(name):
        return Register.SPEECH
    if len(sentences) < _ENOUGH_SENTENCES:
        return Register.GENERAL

    def share(pattern: re.Pattern[str]) -> float:
        return sum(bool(pattern.search(each)) for each in sentences) / len(sentences)

    length = len(" ".join(sentences).split()) / len(sentences)
    if share(_CHAMBER) > 0.05 and share(_SPEAKER) > 0.3:
        return Register.SPEECH
    if length < 12:
        return Register.EVERYDAY if share(_PERSONAL) > 0.3 else Register.GENERAL
    if share(_REPORTED) > 0.06:
        return Register.NEWS if share(_LONG_WORD) > 0.5 else Register.GENERAL
    return Register.ACADEMIC if share(_LONG_WORD) > 0.7 else Register.GENERAL
