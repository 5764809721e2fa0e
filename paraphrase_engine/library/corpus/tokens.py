"""Sentences as lower-case tokens. An English word is the same token that `phrase_key` makes."""

from collections.abc import Callable

import regex

from paraphrase_engine.english.spans import WORD

_TOKEN = regex.compile(rf"{WORD.pattern}|\S", regex.V1)
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー]"
_SPACE_IN_UNSPACED = regex.compile(rf"(?<={_UNSPACED}) (?={_UNSPACED})")


def _split(text: str) -> list[str]:
    tokens = []
    for chunk in text.lower().split():
        # Most chunks are one plain word, and testing for that is far quicker than the pattern.
        if chunk.isascii() and chunk.isalpha():
            tokens.append(chunk)
        else:
            tokens += _TOKEN.findall(chunk)
    return tokens


def tokeniser(language: str) -> Callable[[str], list[str]]:
    """Takes text as `keys.detokenise` gives it."""
    if language.startswith("zh"):
        import rjieba

        segment = rjieba.cut
    elif language == "ja":
        import tinysegmenter

        segment = tinysegmenter.TinySegmenter().tokenize
    else:
        return _split
    return lambda text: " ".join(segment(text)).lower().split()


def as_written(phrase: str) -> str:
    """Chinese and Japanese have no spaces between their words."""
    return phrase if phrase.isascii() else _SPACE_IN_UNSPACED.sub("", phrase)
