"""The logic that linking words carry. Entailment models pass a rewrite that drops or swaps it."""

import regex

from paraphrase_engine.english.connectives import sentence_links_like
from paraphrase_engine.english.spans import phrase_key
from paraphrase_engine.english.word_kinds import RELATIONS, keeps_each_kind

_OPENING = regex.compile(r"\W*(?|(But|Yet) |([\w ]{2,24}),)")
_DEPENDENT = regex.compile(
    r"\W*(?:although|even though|whereas|while|because|since|if|unless|despite)\b[^,;:—–]*$",
    regex.IGNORECASE,
)


def opening_links(sentence: str) -> frozenset[str]:
    """If the sentence opens with a link such as "However,", those that do the same job."""
    opening = _OPENING.match(sentence)
    return sentence_links_like(phrase_key(opening[1])) if opening else frozenset()


def _has_one_of(links: frozenset[str], sentence: str) -> bool:
    """First in the sentence, or set off by a comma, since "still" and "so" have other uses."""
    choices = "|".join(links)
    pattern = rf"(?:^\W*|, )(?:{choices})\b|\b(?:{choices})[,.]"
    return not links or bool(regex.search(pattern, sentence, regex.IGNORECASE))


def same_links(source: str, rewrite: str) -> bool:
    return (
        _has_one_of(opening_links(source), rewrite)
        and keeps_each_kind(source, rewrite, RELATIONS)
        and not (_DEPENDENT.match(rewrite) and not _DEPENDENT.match(source))
    )
