"""What a rewrite must leave exactly as it is. All else is for the judge."""

from collections.abc import Iterable

import regex

from paraphrase_engine.english.analysis import Token, analyse
from paraphrase_engine.english.numerals import amounts, numerals
from paraphrase_engine.english.spans import phrase_key
from paraphrase_engine.english.verbatim import CITATION, QUOTATION

_UNIT = regex.compile(r"[%\p{Sc}]|\bper ?cent\b", regex.IGNORECASE)


def _numbers(text: str) -> set[str]:
    return {*amounts(text), *("%" if len(unit) > 1 else unit for unit in _UNIT.findall(text))}


def _same_numbers(source: str, rewrite: str) -> bool:
    # "One" is as often a pronoun or an article as a number, so only the digit must be kept.
    changed = _numbers(source) ^ _numbers(rewrite)
    return not changed or (changed == {"1"} and not regex.search(r"\b1\b", f"{source} {rewrite}"))


def _parts(words: Iterable[Token]) -> set[str]:
    return {part for word in words for part in word.host.split("-")}


def _names(text: str) -> set[str]:
    return _parts(word for word in analyse(text).words if word.is_name)


def _same_names(source: str, rewrite: str) -> bool:
    return all(
        _names(one) <= _parts(analyse(other).words)
        for one, other in ((source, rewrite), (rewrite, source))
    )


def _quotations(text: str) -> list[str]:
    return sorted("".join(groups).strip(" ,.") for groups in QUOTATION.findall(text))


def _count_term(text: str, term: str) -> int:
    return len(regex.findall(rf"(?<!\w){regex.escape(phrase_key(term))}(?!\w)", phrase_key(text)))


def changed_fact(source: str, rewrite: str, protected: Iterable[str] = ()) -> str | None:
    """The first kind of fact that differs between two sentences in plain typography."""
    kept = {
        "number": _same_numbers(source, rewrite),
        "quotation": _quotations(source) == _quotations(rewrite),
        "citation": sorted(CITATION.findall(source)) == sorted(CITATION.findall(rewrite)),
        "protected term": all(
            _count_term(rewrite, term) >= _count_term(source, term) for term in protected
        ),
        "name": _same_names(source, rewrite),
    }
    return next((kind for kind, same in kept.items() if not same), None)


def verbatim_passages(source: str, protected: Iterable[str] = ()) -> list[str]:
    """Quotations up to their closing mark, citations, and protected terms, as written."""
    terms = [regex.compile(rf"(?i)\b{regex.escape(term)}\b") for term in protected if term.strip()]
    return [match[0][:-1].rstrip(",.") for match in QUOTATION.finditer(source)] + [
        passage for pattern in (CITATION, *terms) for passage in pattern.findall(source)
    ]


def fixed_words(source: str, protected: Iterable[str] = ()) -> set[str]:
    """The lower-case words that carry these facts, which decoding should keep."""
    numbers = [*_UNIT.findall(source), *numerals(source)]
    passages = " ".join([*numbers, *verbatim_passages(source, protected)])
    return _names(source) | set(phrase_key(passages).split())
