"""The words with which a writer says whose ideas these are."""

from collections.abc import Sequence

import regex

from paraphrase_engine.coach.words import Word
from paraphrase_engine.english.spans import contains, phrase_key, plain
from paraphrase_engine.english.verbatim import CITATION
from paraphrase_engine.english.word_classes import is_content

_REPORTS = (
    r"(?:(?:say|explain|claim|report|suggest|mention|show|add|tell|warn|find)(?:s|ed)?|said|told|wrote|found"
    r"|(?:argue|state|note|write|conclude|describe|observe|believe)[sd]?|point(?:s|ed)? out)"
)
_TEXT = r"(?:the|this) (?:author|writer|text|article|passage|source|paragraph)s? "
# These read a sentence's keys, with "@" for each word of a name or a citation.
_AUTHOR = rf"(?:{_TEXT}|(?:\S+ ){{0,2}}@ )(?:(?:by |and )?@ )*"
_OPENING = regex.compile(
    rf"according to (?:{_AUTHOR}|\S+ )|in {_TEXT}"
    rf"|(?:as )?{_AUTHOR}(?:also )?{_REPORTS} (?:us )?(?:that )?"
)
_NAMED = regex.compile(rf"(?i:according to) |(?!(?:This|That|It)\b)\p{{Lu}}\w+ {_REPORTS} that\b")
_AUTHORS_END = regex.compile(r"[(\"]|\b\d{4}\b")
_NUMBERED = regex.compile(r"\[\d+[\d, –-]*\]")


def without_credit(words: Sequence[Word]) -> Sequence[Word]:
    """A sentence after any opening such as "Lee (2020) argues that"."""
    keys = ["@" if word.is_fixed else word.key.replace(" ", "") for word in words]
    opening = _OPENING.match(" ".join(keys))
    return words[opening[0].count(" ") :] if opening else words


def gives_credit(attempt: str, citation: str) -> bool:
    """Whether it names an author of the citation. With none to go by, any citation will do."""
    text, cited = plain(attempt), plain(citation)
    authors = _names(_AUTHORS_END.split(cited)[0]) or _names(cited)
    if not authors:
        return bool(CITATION.search(text) or _NAMED.search(text))
    # With its capital: "green energy" cites no Dr Green.
    written = phrase_key(" ".join(regex.findall(r"(?<!\w)[^\W\p{Ll}]\w*|(?<=\()\w+", text)))
    return bool(_NUMBERED.search(text)) or any(contains(written, name) for name in authors)


def _names(text: str) -> list[str]:
    keys = map(phrase_key, regex.findall(r"(?<!\w)[\p{Lu}\p{Lo}]\w+", text))
    return [key for key in keys if is_content(key) and key not in ("adapted", "written")]
