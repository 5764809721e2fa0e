"""The numbers in a text, in digits or in words."""

NUMBER_VALUES = {
    word: str(number)
    for first, words in (
        (0, "zero one two three four five six seven eight nine ten eleven twelve"),
        (13, "thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty"),
        (2, "second third fourth fifth sixth seventh eighth ninth tenth"),
        (2, "secondly thirdly fourthly fifthly"),
        (2, "twice"),
    )
    for number, word in enumerate(words.split(), first)
} | {
    word: str(10 * tens)
    for tens, word in enumerate("thirty forty fifty sixty seventy eighty ninety".split(), 3)  # noqa: SIM905
}
