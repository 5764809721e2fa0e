"""English text as example sentences."""

from collections.abc import Iterator

from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

from paraphrase_engine.text import plain

MIN_EXAMPLE_WORDS = 3
MAX_EXAMPLE_WORDS = 60

_ABBREVIATIONS = (
    "mr mrs ms dr prof st jr sr gen gov sen rep lt sgt col capt vs e.g i.e u.s u.k u.n u.s.a "
    "u.s.s.r d.c a.m p.m inc h.r"
)
_parameters = PunktParameters()
_parameters.abbrev_types = set(_ABBREVIATIONS.split())
_SPLITTER = PunktSentenceTokenizer(_parameters)


def is_example_length(sentence: str) -> bool:
    return MIN_EXAMPLE_WORDS <= sentence.count(" ") + 1 <= MAX_EXAMPLE_WORDS


def example_sentences(paragraph: str) -> Iterator[str]:
    return filter(is_example_length, _SPLITTER.tokenize(plain(paragraph).strip()))
