"""What a rewrite must leave as it is. An entailment model often overlooks these."""

from collections.abc import Iterable

import regex

from paraphrase_engine.english.analysis import Token, analyse
from paraphrase_engine.english.negation import negations
from paraphrase_engine.english.numerals import value_of
from paraphrase_engine.english.spans import phrase_key
from paraphrase_engine.english.verbatim import CITATION, QUOTATION
from paraphrase_engine.english.word_classes import word_set
from paraphrase_engine.english.word_kinds import (
    HEDGES,
    IMPLIED_NEGATION,
    PEOPLE,
    QUALIFIERS,
    any_of,
    keeps_each_kind,
)

_UNIT = regex.compile(r"[%\p{Sc}]|\bpercent\b", regex.IGNORECASE)
_OFTEN_ADDED = word_set(
    """can could may might perhaps potentially likely seems suggests often usually generally
    frequently typically sometimes always should must i me my we us our you your he his she her
    not no without"""
)


def _numbers(text: str) -> set[str]:
    units = (unit.lower().replace("percent", "%") for unit in _UNIT.findall(text))
    return {*map(value_of, analyse(text).numerals), *units}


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


def _same_negation(source: str, rewrite: str) -> bool:
    """A stated negation may become an implied one, as "does not have" becomes "lacks"."""
    stated = len(analyse(source).negations) - len(analyse(rewrite).negations)
    implied = len(IMPLIED_NEGATION.findall(source)) - len(IMPLIED_NEGATION.findall(rewrite))
    return stated in (0, -implied)


def _same_hedges(source: str, rewrite: str) -> bool:
    return keeps_each_kind(source, rewrite, HEDGES + QUALIFIERS)


def _quotations(text: str) -> list[str]:
    return sorted("".join(groups).strip(" ,.") for groups in QUOTATION.findall(text))


def _people(text: str) -> list[bool]:
    return [bool(forms.search(text)) for forms in PEOPLE]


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
        "negation": _same_negation(source, rewrite),
        "hedge": _same_hedges(source, rewrite),
        "person": _people(source) == _people(rewrite),
        "question": "?" in rewrite or "?" not in source,
    }
    return next((kind for kind, same in kept.items() if not same), None)


def verbatim_passages(source: str, protected: Iterable[str] = ()) -> list[str]:
    """Quotations up to their closing mark, citations, and protected terms, as written."""
    terms = [any_of(regex.escape(term)) for term in protected if term.strip()]
    return [match[0][:-1].rstrip(",.") for match in QUOTATION.finditer(source)] + [
        passage for pattern in (CITATION, *terms) for passage in pattern.findall(source)
    ]


def fixed_words(source: str, protected: Iterable[str] = ()) -> set[str]:
    """The lower-case words that carry these facts, which decoding should keep."""
    patterns = [_UNIT, *PEOPLE, *(marks for marks, _ in HEDGES)]
    passages = [passage for pattern in patterns for passage in pattern.findall(source)]
    sentence = analyse(source)
    passages += [*sentence.numerals, *sentence.negations, *verbatim_passages(source, protected)]
    return _names(source) | set(phrase_key(" ".join(passages)).split())


def unwelcome_words(source: str) -> set[str]:
    """Words that models like to add, and that would change one of this sentence's facts."""
    return {
        word
        for word in _OFTEN_ADDED
        if not _same_hedges(source, f"{source} {word}")
        or _people(source) != _people(f"{source} {word}")
        or (negations([word]) and not analyse(source).negations)
    }
