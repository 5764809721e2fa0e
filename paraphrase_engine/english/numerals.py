"""The numbers in a text, in digits or in words."""

import regex

from paraphrase_engine.english.word_classes import NUMBERS

NUMBER_VALUES = {
    word: str(first + step * place)
    for first, step, words in (
        (0, 1, "zero one two three four five six seven eight nine ten eleven twelve"),
        (13, 1, "thirteen fourteen fifteen sixteen seventeen eighteen nineteen"),
        (20, 10, "twenty thirty forty fifty sixty seventy eighty ninety"),
        (2, 1, "second third fourth fifth sixth seventh eighth ninth tenth"),
        (2, 1, "secondly thirdly fourthly fifthly"),
        (2, 1, "twice"),
    )
    for place, word in enumerate(words.split())
}
_NUMERAL = regex.compile(
    r"(?:(?<![\w-]|\d )-(?=\d))?\d+(?:[.,:]\d+)*|\b\L<words>\b",
    words={*NUMBERS, *NUMBER_VALUES, "quarter", "trillion", "trillions"},
)


def numerals(text: str) -> list[str]:
    """As they are written, in lower case."""
    return _NUMERAL.findall(text.lower())


def value_of(numeral: str) -> str:
    """The same for "three" and "3", or "1,000" and "1000"."""
    return regex.sub(r",(?=\d{3})", "", NUMBER_VALUES.get(numeral, numeral))
