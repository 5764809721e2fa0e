"""The numbers in a text, in digits or in words."""

from decimal import Decimal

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
_SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_JOINT = regex.compile(r"[ -]| and ")


def numerals(text: str) -> list[str]:
    """As they are written, in lower case."""
    return _NUMERAL.findall(text.lower())


def value_of(numeral: str) -> str:
    """The same for "three" and "3", or "1,000" and "1000"."""
    return regex.sub(r",(?=\d{3})", "", NUMBER_VALUES.get(numeral, numeral))


def _joined(before: str, joint: str, word: str, after_digits: bool) -> str | None:
    """The number that `word` makes with the one before it, if the two are one number."""
    if not (_JOINT.fullmatch(joint) and regex.fullmatch(r"\d{1,15}(?:\.\d{1,9})?", before)):
        return None
    so_far = Decimal(before)
    if scale := _SCALES.get(word):
        # In "two thousand five hundred", only the five is multiplied.
        part = so_far % scale
        fits = part and joint != " and "
        return f"{(so_far + part * (scale - 1)).normalize():f}" if fits else None
    if word not in NUMBER_VALUES or after_digits or so_far < 20:
        return None
    value = int(NUMBER_VALUES[word])
    has_room = so_far % (10 if value < 10 and joint != " and " else 100) == 0
    return str(so_far + value) if has_room else None


def amounts(text: str) -> list[str]:
    """The values, with a number of several words as one: "twenty-five" and "25" give the same."""
    found: list[str] = []
    text, end = text.lower(), 0
    for match in _NUMERAL.finditer(text):
        joint, after_digits = text[end : match.start()], text[end - 1].isdigit()
        if found and (whole := _joined(found[-1], joint, match[0], after_digits)):
            found[-1] = whole
        else:
            found.append(str(_SCALES.get(match[0]) or value_of(match[0])))
        end = match.end()
    return found
