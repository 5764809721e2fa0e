"""What the phrase rankers learn from: slots, each with wordings that people chose for it."""

import random
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import combinations, product
from pathlib import Path

from paraphrase_engine.english.spans import Span, phrase_key, snap_to_words, word_spans
from paraphrase_engine.english.word_classes import CONJUNCTIONS, DETERMINERS
from paraphrase_engine.lines import read_lines
from paraphrase_engine.phrases.candidates.parts import Swap, swapped
from paraphrase_engine.phrases.slot import Slot
from paraphrase_engine.training.phrases.benchmark_files import read_benchmark

FOLDS = 4
_LONGEST_CHANGE = 4
# Words taken in on the left and on the right.
_WIDENINGS = ((1, 0), (0, 1), (1, 1), (2, 0), (0, 2), (2, 1), (1, 2), (0, 3))


@dataclass(frozen=True)
class Lesson:
    slot: Slot
    gold: Mapping[str, float]
    # Lessons from one sentence share a fold.
    sentence: str
    # Several people listed what they could think of, so a score can be calibrated on it.
    # An edited sentence shows only the one wording that its editor took.
    listed: bool
    span: Span
    # People were asked about its words one by one, which says nothing of other wordings.
    only_swaps: bool = False

    @property
    def fold(self) -> int:
        return zlib.crc32(self.sentence.encode()) % FOLDS

    def without_sentence(self) -> "Lesson":
        return replace(self, slot=Slot("", self.slot.key, ""))


def from_suggestions(path: Path) -> list[Lesson]:
    return [
        Lesson(
            Slot.at(item.text, snap_to_words(item.text, item.span.start, item.span.end)),
            {phrase_key(answer): weight for answer, weight in item.gold.items()},
            item.text,
            listed=True,
            span=item.span,
        )
        for item in read_benchmark(path)
        if item.gold
    ]


def widened(lessons: Sequence[Lesson]) -> Iterator[Lesson]:
    """Phrases cut around single words; the answers are those for any word that they hold."""
    by_sentence = defaultdict(list)
    for lesson in lessons:
        by_sentence[lesson.sentence].append(lesson)
    for lesson in (each for each in lessons if len(each.slot.words) == 1):
        text, chance = lesson.sentence, random.Random(repr(lesson.slot))
        words, left, right = word_spans(text), *chance.choice(_WIDENINGS)
        at = next(n for n, word in enumerate(words) if word.end > lesson.span.start)
        if at < left or at + right >= len(words):
            continue
        span = Span(words[at - left].start, words[at + right].end)
        slot = Slot.at(text, span)
        edges = {slot.words[0], slot.words[-1]}
        if slot.key != slot.phrase or edges & CONJUNCTIONS or slot.words[-1] in DETERMINERS:
            continue
        choices = [
            [
                (Swap(Span(each.span.start - span.start, each.span.end - span.start), answer), w)
                for answer, w in each.gold.items()
            ]
            for each in by_sentence[text]
            if span.start <= each.span.start and each.span.end <= span.end
        ]
        gold = {
            swapped(slot, (swap for swap, _ in chosen)): min(w for _, w in chosen) / count**2
            for count in (1, 2)
            for parts in combinations(choices, count)
            for chosen in product(*parts)
        }
        yield replace(lesson, slot=slot, span=span, gold=gold, only_swaps=True)


def from_edited_sentences(paths: Sequence[Path]) -> list[Lesson]:
    """Changes of several words, from tab-separated pairs of a sentence and its rewording."""
    lessons: dict[tuple[str, ...], Lesson] = {}
    for path in paths:
        pairs = [line.split("\t") for _, line in read_lines(path)]
        for pair in (pair for pair in pairs if len(pair) == 2):
            for text, other in (pair, pair[::-1]):
                for span, wording in _changes(text, other):
                    lesson = Lesson(
                        Slot.at(text, span), {wording: 1}, min(pair), listed=False, span=span
                    )
                    if len(lesson.slot.words) > 1:
                        lessons.setdefault((lesson.slot.key, wording), lesson)
    return list(lessons.values())


def _changes(text: str, other: str) -> Iterator[tuple[Span, str]]:
    spans = word_spans(text)
    words, others = [phrase_key(span.of(text)) for span in spans], phrase_key(other).split()
    steps = SequenceMatcher(None, words, others, autojunk=False).get_opcodes()
    chance = random.Random(text)
    for before, (kind, start, end, first, last), after in zip(
        steps, steps[1:], steps[2:], strict=False
    ):
        anchored = before[2] - before[1] > 1 and after[2] - after[1] > 1
        if kind != "replace" or not anchored:
            continue
        # Writers often select a neighbour along with the word that they want to change.
        if end - start == 1 and chance.random() < 0.2:
            left, right = chance.choice([(1, 0), (0, 1), (1, 1), (2, 0), (0, 2)])
            start, first, end, last = start - left, first - left, end + right, last + right
        span = Span(spans[start].start, spans[end - 1].end)
        if max(end - start, last - first) <= _LONGEST_CHANGE and phrase_key(
            span.of(text)
        ) == span.of(text):
            yield span, " ".join(others[first:last])
