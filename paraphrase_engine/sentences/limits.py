"""Which texts can be rewritten."""

from paraphrase_engine.english.spans import WORD, plain
from paraphrase_engine.english.vocabulary import frequency, in_dictionary
from paraphrase_engine.errors import InputError

MIN_WORDS = 3
MAX_WORDS = 80
MAX_CHARACTERS = 1000
LEAST_ENGLISH = 0.7
UNCLEAR = (
    "Prefer cannot tell what this sentence means, so it will not guess. "
    "Check your spelling, or try a shorter and simpler sentence."
)
TOO_LONG = "This sentence is too long to rewrite. Split it into shorter sentences first."


def _check_length(sentence: str) -> None:
    if len(WORD.findall(sentence[: MAX_CHARACTERS + 1])) > MAX_WORDS:
        raise InputError(
            f"This sentence has more than {MAX_WORDS} words. Split it into shorter sentences first."
        )
    if len(sentence) > MAX_CHARACTERS:
        raise InputError(TOO_LONG)


def _looks_english(word: str) -> bool:
    # The dictionary lacks new words. Other languages' short words are common in English text too.
    return in_dictionary(word) or (len(word) > 4 and frequency(word) >= 3)


def check_sentence(sentence: str) -> None:
    _check_length(sentence)
    parts = (part for word in WORD.findall(plain(sentence)) for part in word.split("-"))
    words = [part for part in parts if part[0].isalpha()]
    # An unknown word with a capital is probably a name, which says nothing about the language.
    telling = [word for word in words if _looks_english(word.lower()) or not word.istitle()]
    english = sum(_looks_english(word.lower()) for word in telling)
    if words and english <= LEAST_ENGLISH * len(telling):
        raise InputError("This does not look like English. Only English can be rewritten.")
    if len(words) < MIN_WORDS:
        raise InputError(f"Write a sentence of at least {MIN_WORDS} words first.")
