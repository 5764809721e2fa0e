"""Runs of words that an attempt copies from its source. No model is needed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from paraphrase_engine.coach.words import Passage, Word, from_to, read_pair
from paraphrase_engine.english.spans import Span

# (words, content words among them), not counting names, numbers or protected terms. Shorter runs
# are terms and stock phrases: "on the other hand", "is one of the most important".
SHORTEST_RUNS = ((5, 3), (6, 2), (8, 1))
# A whole sentence of the source counts from this many words of any kind.
SHORTEST_SENTENCE = 4


@dataclass(frozen=True)
class Run:
    span: Span
    in_source: Span
    words: int


@dataclass(frozen=True)
class Copying:
    runs: tuple[Run, ...]
    # The attempt's words, apart from names, numbers, protected terms and citations.
    words: int

    @property
    def copied_words(self) -> int:
        return sum(run.words for run in self.runs)

    @property
    def share(self) -> float:
        """From 0 to 1. It is 0 for an attempt with no words."""
        return self.copied_words / self.words if self.words else 0.0


def copying(source: str, attempt: str, protected: Iterable[str] = ()) -> Copying:
    return copying_between(*read_pair(source, attempt, protected))


def copying_between(source: Passage, attempt: Passage) -> Copying:
    runs, done = [], 0
    sentences = {
        tuple(word.key for word in words)
        for words in source.by_sentence()
        if len(words) >= SHORTEST_SENTENCE and any(word.is_content for word in words)
    }
    for first, end, place in _shared_stretches(source.words, attempt.words):
        shared = attempt.words[first:end]
        if not (_is_long_enough(shared) or tuple(word.key for word in shared) in sentences):
            continue
        free = [n for n in range(max(first, done), end) if not attempt.words[n].is_fixed]
        if free:
            there = [source.words[place + n - first] for n in free]
            runs.append(Run(from_to([attempt.words[n] for n in free]), from_to(there), len(free)))
            done = end
    return Copying(tuple(runs), sum(not word.is_fixed for word in attempt.words))


def _is_long_enough(words: Sequence[Word]) -> bool:
    free = sum(not word.is_fixed for word in words)
    content = sum(word.is_content for word in words)
    return any(free >= least and content >= of_content for least, of_content in SHORTEST_RUNS)


def _shared_stretches(
    source: Sequence[Word], attempt: Sequence[Word]
) -> Iterator[tuple[int, int, int]]:
    """(first, end, place in the source) of each stretch that can grow neither way."""
    # With a character for each word, `str.find` does the searching.
    letters = {key: chr(n) for n, key in enumerate(dict.fromkeys(w.key for w in source), 1)}
    there = "".join(letters[word.key] for word in source)
    here = "".join("\0" if word.is_quoted else letters.get(word.key, "\0") for word in attempt)
    end = 0
    for first in range(len(here)):
        reached = end = max(end, first)
        while end < len(here) and here[first : end + 1] in there:
            end += 1
        if end > reached:
            yield first, end, there.find(here[first:end])
        if end == len(here):
            return
