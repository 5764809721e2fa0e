"""The logic that linking words carry. Entailment models pass a rewrite that drops or swaps it."""

import regex

from paraphrase_engine.english.content_words import keeps_each_kind, kinds_of
from paraphrase_engine.english.spans import phrase_key
from paraphrase_engine.phrases.candidates.connectives import sentence_links_like

_OPENING = regex.compile(r"\W*(?|(But|Yet) |([\w ]{2,24}),)")
# Each relation within a sentence: the words that state it, and looser ones that may stand in.
_RELATIONS = kinds_of(
    (
        r"although|even though|despite|in spite of|whereas",
        r"but|though|while|whilst|yet|however|nevertheless|nonetheless|still|even|regardless"
        r"|no matter|contrast|unlike|other hand",
    ),
    (
        r"because|due to|owing to",
        r"since|as|so|for|by|from|with|thus|therefore|hence|given|thanks|why|reasons?|result\w*"
        r"|caus\w+|leads?|led|leading|mak(?:es?|ing)|made|consequen\w+|accordingly",
    ),
    (
        r"(?<!\b(?:as|even|ask\w*|check\w*|know|see|sure|verify|wonder\w*|determine) )if",
        r"when|whenever|once|whether|unless|provided|(?:as|so) long as|suppos\w+|assuming|case"
        r"|should|would|by|with|without|otherwise|who|only",
    ),
)  # fmt: skip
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
        and keeps_each_kind(source, rewrite, _RELATIONS)
        and not (_DEPENDENT.match(rewrite) and not _DEPENDENT.match(source))
    )
