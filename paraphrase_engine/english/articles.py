""" "A" or "an", by the sound of the next word."""

import unicodedata
from collections.abc import Mapping

import regex

from paraphrase_engine.english.spans import WORD
from paraphrase_engine.english.vocabulary import in_dictionary

_VOWEL_SOUND = regex.compile(
    r"hour|honest|hono|heir|8|1[18](?:\d\d|(?:,?\d{3})*)(?!,?\d)"
    r"|(?!eu|ewe|onc?e\b|u[bfkrstv][aeiou]|ukr|uni(?![mn]|d[ei])|unanim)[aeiou]"
)
_LETTERS_WITH_A_VOWEL_SOUND = "aefhilmnorsx"
_READ_IN_FULL = ("mr", "mrs", "ms", "st")
_FIRST_LETTERS = regex.compile(r"\p{L}*")
_VOWEL = regex.compile(r"[aeiouy]", regex.IGNORECASE)
_ARTICLE = regex.compile(r"(?<![\w'’-])an?(?![\w'’-])")


def _is_spelled_out(letters: str) -> bool:
    """As "MP", "UN" and "MSc" are, but not "NASA" or a shouted "FUN"."""
    if len(letters) == 1 or not _VOWEL.search(letters):
        return letters.lower() not in ("", *_READ_IN_FULL)
    if letters[1:].islower() or (len(letters) > 2 and in_dictionary(letters.lower())):
        return False
    return len(letters) < 4 or not _VOWEL.match(letters, 1) or bool(_VOWEL.match(letters))


def article_for(words: str) -> str:
    letters = unicodedata.normalize("NFD", _FIRST_LETTERS.findall(words)[0])
    if _is_spelled_out(letters) and not letters.lower().startswith("u"):
        return "an" if letters[0].lower() in _LETTERS_WITH_A_VOWEL_SOUND else "a"
    sound = unicodedata.normalize("NFD", words.lower())
    return "an" if _VOWEL_SOUND.match(sound) and not _is_spelled_out(letters) else "a"


def has_unknown_sound(word: str) -> bool:
    """The spelling does not settle "an SAT" against "a SIM", so a writer's own article stands."""
    letters = _FIRST_LETTERS.findall(word)[0]
    is_plain = letters[1:].islower() and in_dictionary(letters.lower())
    return len(letters) > 2 and bool(_VOWEL.search(letters)) and not is_plain


def with_right_articles(
    phrase: str, following: str = "", known: Mapping[str, str] | None = None
) -> str:
    """Mend each lower-case "a" and "an"; a last one agrees with the text that follows.

    `known` gives the article for some words.
    """

    def mended(article: regex.Match) -> str:
        word = WORD.search(phrase, article.end()) or WORD.search(following)
        return ((known or {}).get(word[0]) or article_for(word[0])) if word else article[0]

    return _ARTICLE.sub(mended, phrase)
