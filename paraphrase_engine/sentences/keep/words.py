"""The LSTM's vocabulary, with stand-ins that let it repeat a source's rare words."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import regex

END, UNKNOWN = 0, 1
STAND_INS = tuple(f"<rare {number}>" for number in range(8))


def tokenise(text: str) -> list[str]:
    return regex.findall(r"'?\w+(?:['-]\w+)*", text.lower())


def commonest_words(sentences: Iterable[str], limit: int) -> tuple[str, ...]:
    counts = Counter(word for sentence in sentences for word in tokenise(sentence))
    return ("</s>", "<unk>", *STAND_INS, *(word for word, _ in counts.most_common(limit)))


class Spelling:
    """The numbers of words in one source and its paraphrases. Its rare words take stand-ins."""

    def __init__(self, numbers: Mapping[str, int], source: str) -> None:
        rare = dict.fromkeys(word for word in tokenise(source) if word not in numbers)
        stand_ins = [numbers[name] for name in STAND_INS if name in numbers]
        self._common, self._rare = numbers, dict(zip(rare, stand_ins, strict=False))
        self.unwritable = [UNKNOWN, *stand_ins[len(self._rare) :]]

    def numbered(self, text: str) -> list[int]:
        return [self._rare.get(word) or self._common.get(word, UNKNOWN) for word in tokenise(text)]

    def concept(self, name: str) -> list[int]:
        tokens = self.numbered(name)
        return [] if UNKNOWN in tokens else tokens

    def written(self, tokens: Sequence[int], words: Sequence[str]) -> str:
        rare = {number: word for word, number in self._rare.items()}
        return " ".join(rare.get(token, words[token]) for token in tokens if token != END)
