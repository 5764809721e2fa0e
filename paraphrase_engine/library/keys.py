"""Look-up keys for the phrases of tables, which come tokenised and by the million."""

import html
import re
import unicodedata

from paraphrase_engine.english.spans import WORD, phrase_key, plain
from paraphrase_engine.library.corpus.tokens import as_written

_ALREADY_A_KEY = re.compile(r"[a-z0-9]+(?: [a-z0-9]+)*").fullmatch
_SPLIT_CLITIC = re.compile(r"(?: n't| ' ?(?:s|t|d|m|ll|re|ve)|' s)(?=[ ,.]|$)")
# Arabic's vowel signs and its stretching stroke, Hebrew's points, and Russian's stress marks.
_OPTIONAL_MARKS = re.compile("[\u064b-\u0652\u0670\u0640\u05b0-\u05bc\u0300\u0301]")
_OPTIONAL_ACCENTS = str.maketrans("أإآё", "اااе")
_ACCENT = re.compile("(?<=[a-z])[\u0300-\u036f]+")
_ENTITY = re.compile(r"&(?:amp|apos|quot|lt|gt|#\d{2,3});")


def detokenise(text: str) -> str:
    """`plain` text, less what tokenisers do to words: "do n't", "well @-@ known", "&apos;s"."""
    text = plain(_ENTITY.sub(lambda match: html.unescape(match[0]), text))
    if "'" in text:
        text = _SPLIT_CLITIC.sub(lambda match: match[0].replace(" ", ""), text)
    return text.replace(" @-@ ", "-").strip()


def table_key(text: str) -> str:
    """The key of a tokenised phrase, or "" if it holds more than words.

    Dropping the punctuation instead would pool the scores of ", so" and "so ," with those of "so".
    """
    if _ALREADY_A_KEY(text):
        return text
    words = detokenise(text)
    return "" if WORD.sub("", words).strip() else phrase_key(words)


def foreign_key(text: str) -> str:
    """The key of a word of another language, less the marks that its writers mostly leave out."""
    # Turkish has a dotted capital, whose lower case would keep the dot as a mark.
    key = phrase_key(text.replace("İ", "i")).translate(_OPTIONAL_ACCENTS)
    return as_written(_OPTIONAL_MARKS.sub("", key))


def without_accents(key: str) -> str:
    """A second key, for a word typed on an English keyboard. It meets no real word's."""
    return "~" + _ACCENT.sub("", unicodedata.normalize("NFD", key))
