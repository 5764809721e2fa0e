"""What a student rephrased: proposed from a diff of words, then settled by a rater."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from paraphrase_engine.english.spans import Span, phrase_key, word_spans


@dataclass(frozen=True)
class Change:
    """Words of the source, and the words of the answer in their place. One side may be empty."""

    source: Span
    answer: Span
    correct: bool | None = None

    def as_row(self) -> list[int | None]:
        return [
            self.source.start,
            self.source.end,
            self.answer.start,
            self.answer.end,
            self.correct,
        ]

    @classmethod
    def from_row(cls, row: Sequence) -> "Change":
        return cls(Span(*row[:2]), Span(*row[2:4]), row[4])


@dataclass(frozen=True)
class Counts:
    rephrased: int
    correct: int
    targets_rephrased: int
    targets_correct: int


class Words:
    """A text's words, and the conversion between runs of words and spans of characters."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.spans = word_spans(text)

    def keys(self) -> list[str]:
        return [phrase_key(span.of(self.text)) for span in self.spans]

    def span(self, first: int, stop: int) -> Span:
        if first < stop:
            return Span(self.spans[first].start, self.spans[stop - 1].end)
        gap = self.spans[first].start if first < len(self.spans) else len(self.text)
        return Span(gap, gap)

    def run(self, span: Span) -> tuple[int, int]:
        first = sum(word.end <= span.start for word in self.spans)
        return first, max(first, sum(word.start < span.end for word in self.spans))


def is_rephrased(source: str, answer: str) -> bool:
    """A blank is no rephrasing, nor are capitals, spacing and punctuation alone."""
    return phrase_key(answer) not in ("", phrase_key(source))


def propose_changes(source: str, answer: str, targets: Sequence[Span]) -> list[Change]:
    """Edits within one target phrase are joined, so that the phrase counts once."""
    old, new = Words(source), Words(answer)
    changes: list[Change] = []
    matcher = SequenceMatcher(a=old.keys(), b=new.keys(), autojunk=False)
    previous = (0, 0)
    for operation, old_first, old_stop, new_first, new_stop in matcher.get_opcodes():
        if operation == "equal":
            continue
        here = old.span(old_first, old_stop)
        if changes and any(touches(changes[-1].source, t) and touches(here, t) for t in targets):
            changes.pop()
            old_first, new_first = previous
        previous = (old_first, new_first)
        changes.append(Change(old.span(old_first, old_stop), new.span(new_first, new_stop)))
    return changes


def touches(change: Span, target: Span) -> bool:
    """An insertion touches a target only when it falls strictly inside."""
    return change.start < target.end and target.start < change.end


def count_changes(changes: Sequence[Change], targets: Sequence[Span]) -> Counts:
    verdicts = [[c.correct for c in changes if touches(c.source, target)] for target in targets]
    return Counts(
        rephrased=len(changes),
        correct=sum(bool(change.correct) for change in changes),
        targets_rephrased=sum(bool(verdict) for verdict in verdicts),
        targets_correct=sum(bool(verdict) and all(verdict) for verdict in verdicts),
    )


def common_ground(opinions: Sequence[Sequence[Change]]) -> list[Change]:
    """Where settling starts: a change keeps its verdict only if every rater gave it that one.

    Of the others, those that fit beside them are there to be marked.
    """
    agreed = [each for each in opinions[0] if all(each in other for other in opinions)]
    changes = list(agreed)
    for each in (replace(each, correct=None) for opinion in opinions for each in opinion):
        if not any(_collide(each, other) for other in changes):
            changes.append(each)
    return sorted(changes, key=lambda each: (each.source, each.answer))


def _collide(one: Change, other: Change) -> bool:
    same = (one.source, one.answer) == (other.source, other.answer)
    return same or touches(one.source, other.source) or touches(one.answer, other.answer)
