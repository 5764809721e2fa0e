"""Ideas of the source that an attempt drops or changes, and claims that it adds.

Entailment alone refuses many good paraphrases. So ideas also compete for the other text's ideas
and words: one that is really absent wins none.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby

import numpy as np

from paraphrase_engine.coach.ideas import Idea, ideas_of, tidy
from paraphrase_engine.coach.likeness import likeness
from paraphrase_engine.coach.reader import Reader
from paraphrase_engine.coach.report import Link, Meaning
from paraphrase_engine.coach.words import Passage
from paraphrase_engine.english.spans import Span

# The log-odds that an idea is absent: a logistic regression, fitted on benchmarks/coach_pairs.
BASE, PER_ENTAILMENT, PER_LEAD, PER_WORDS_WON, PER_LOG_LENGTH = -4.4, -0.33, -5.4, -1.7, 1.7
MISSING, ADDED = 0.7, 3.0
NOT_ENTAILED = -10.0
# The affinity of two different ideas on one topic, and the leads beyond which nothing more is told.
SAME_TOPIC, LEAST_LEAD, MOST_LEAD = 0.8, -0.6, 0.3
# A claim with no more affinity than this is new, even in the place of a dropped idea.
OFF_TOPIC = 0.45
# How much it tells for two ideas that those before them, and those after them, match.
ORDER = 0.6
# The mean log-odds of contradiction, asked both ways.
CHANGED = 3.5
FEWEST_KEY_WORDS_OF_A_CLAIM = 3
MOST_WORDS_OF_A_PREMISE = 90


class _Search:
    """For the ideas of one text, in another. `affinity` is (sought, offered)."""

    def __init__(
        self,
        sought: Sequence[Idea],
        own: Passage,
        offered: Sequence[Idea],
        other: Passage,
        affinity: np.ndarray,
        alike: np.ndarray,
        reader: Reader,
    ) -> None:
        self.sought, self.own, self.offered, self.other = sought, own, offered, other
        self.affinity, self.in_order, self.reader = affinity, _in_order(affinity), reader
        owners, givers = _owners(sought), _owners(offered)
        won = _shared_out(alike * affinity[owners][:, givers])
        self.words_won = np.bincount(owners, won) / np.bincount(owners)

    def lead(self, n: int) -> float:
        """How much better than any rival the idea fits one of the other text's."""
        rivals = np.delete(self.in_order, n, 0).max(0, initial=SAME_TOPIC)
        return float((self.in_order[n] - rivals).max().clip(LEAST_LEAD, MOST_LEAD))

    def is_hopeless(self, n: int) -> bool:
        return self.lead(n) == LEAST_LEAD and self.affinity[n].max() < SAME_TOPIC

    def nearest(self, n: int) -> Idea:
        return self.offered[int(self.in_order[n].argmax())]

    def premise(self, n: int, sentences: int) -> str:
        """The other text's nearest sentences, in their own order."""
        ranked = [self.offered[m] for m in np.argsort(-self.in_order[n], kind="stable")]
        chosen = list(dict.fromkeys(idea.sentence for idea in ranked))[:sentences]
        text = " ".join(_sentence(self.other, m) for m in sorted(chosen))
        if len(text.split()) <= MOST_WORDS_OF_A_PREMISE:
            return text
        return " ".join(idea.statement for idea in ranked[:sentences])

    def absence(self, n: int, entailment: float) -> float:
        return (
            BASE
            + PER_ENTAILMENT * entailment
            + PER_LEAD * self.lead(n)
            + PER_WORDS_WON * self.words_won[n]
            + PER_LOG_LENGTH * np.log(min(len(self.sought[n].words), 20))
        )

    def is_absent(self, n: int, threshold: float) -> bool:
        """Asks the slow model only while its answer can matter."""
        if self.absence(n, NOT_ENTAILED) <= threshold:
            return False
        idea = self.sought[n]
        # A clause may mean little without the rest of its sentence.
        questions = [
            (1, idea.statement),
            (3, idea.statement),
            (3, _sentence(self.own, idea.sentence)),
        ]
        return self.is_hopeless(n) or all(
            self.absence(n, self.reader.infer(self.premise(n, count), claim).entailment) > threshold
            for count, claim in questions
        )

    def is_contradicted(self, n: int) -> bool:
        """The model sees contradiction between unrelated texts too, but seldom both ways."""
        if self.lead(n) == LEAST_LEAD:
            return False
        premise, claim = self.premise(n, 1), self.sought[n].statement
        if (forth := self.reader.infer(premise, claim).contradiction) <= 0:
            return False
        back = self.reader.infer(claim, premise).contradiction
        if (forth + back) / 2 <= CHANGED:
            return False
        return self.reader.infer(self.premise(n, 3), claim).entailment < 0


def meaning_of(source: Passage, attempt: Passage, reader: Reader) -> Meaning:
    theirs, own = ideas_of(source), ideas_of(attempt)
    if not (theirs and own):
        return Meaning(_joined(theirs), (), _joined(own))
    rows, columns = ([word for idea in ideas for word in idea.key_words] for ideas in (theirs, own))
    alike = likeness(rows, columns, reader)
    affinity = _affinity(theirs, own, alike, reader) + _context(
        source, attempt, theirs, own, reader
    )
    forth = _Search(theirs, source, own, attempt, affinity, alike, reader)
    back = _Search(own, attempt, theirs, source, affinity.T, alike.T, reader)

    missing, changed = [], {}
    for n, idea in enumerate(theirs):
        if forth.is_contradicted(n):
            changed[idea.span] = attempt.sentences[forth.nearest(n).sentence]
        elif forth.is_absent(n, MISSING):
            missing.append(idea)
    added = [
        idea
        for n, idea in enumerate(own)
        if attempt.sentences[idea.sentence] not in changed.values()
        and sum(word.is_content for word in idea.words) >= FEWEST_KEY_WORDS_OF_A_CLAIM
        and (affinity[:, n].max() < OFF_TOPIC or back.is_absent(n, ADDED))
    ]
    changes = tuple(Link(here, there) for there, here in changed.items())
    return Meaning(_joined(missing), changes, _joined(added))


def _sentence(passage: Passage, number: int) -> str:
    return tidy(passage.sentences[number].of(passage.text))


def _owners(ideas: Sequence[Idea]) -> np.ndarray:
    """For each key word, the number of its idea."""
    return np.repeat(np.arange(len(ideas)), [len(idea.key_words) for idea in ideas])


def _affinity(
    rows: Sequence[Idea], columns: Sequence[Idea], alike: np.ndarray, reader: Reader
) -> np.ndarray:
    """The ideas' cosine, plus the share of their key words that have a like one in the other."""
    shares = _found(alike, rows, columns) + _found(alike.T, columns, rows).T
    statements = ([idea.statement for idea in ideas] for ideas in (rows, columns))
    return reader.cosines(*statements) + shares / 2


def _in_order(affinity: np.ndarray) -> np.ndarray:
    """A free wording such as "that is a mistake" is known mainly by where it stands."""
    if min(affinity.shape) < 2:
        return affinity
    around = np.pad(affinity - affinity.mean(), 1)
    around[0, 0] = around[-1, -1] = around.max()
    return affinity + ORDER * (around[:-2, :-2] + around[2:, 2:]) / 2


def _found(alike: np.ndarray, rows: Sequence[Idea], columns: Sequence[Idea]) -> np.ndarray:
    row_starts, column_starts = (np.unique(_owners(each), True)[1] for each in (rows, columns))
    best = np.maximum.reduceat(alike, column_starts, axis=1)
    return np.add.reduceat(best, row_starts) / np.bincount(_owners(rows))[:, None]


def _context(
    source: Passage, attempt: Passage, theirs: Sequence[Idea], own: Sequence[Idea], reader: Reader
) -> np.ndarray:
    """Half the cosine of the whole sentences, since a clause alone may say little."""
    rows, columns = (
        [_sentence(passage, idea.sentence) for idea in ideas]
        for passage, ideas in ((source, theirs), (attempt, own))
    )
    return reader.cosines(rows, columns) / 2


def _shared_out(worths: np.ndarray) -> np.ndarray:
    """What each row gets, when each column goes to one row at most, the best matches first."""
    won, taken = np.zeros(len(worths)), set()
    rows, columns = np.nonzero(worths > 0)
    order = np.argsort(-worths[rows, columns], kind="stable")
    for row, column in zip(rows[order].tolist(), columns[order].tolist(), strict=True):
        if column not in taken and not won[row]:
            won[row] = worths[row, column]
            taken.add(column)
    return won


def _joined(ideas: Iterable[Idea]) -> tuple[Span, ...]:
    """Neighbours in one sentence become one."""
    spans: list[Span] = []
    for _, group in groupby(ideas, lambda idea: idea.sentence):
        first = len(spans)
        for idea in group:
            is_next = len(spans) > first and idea.span.start - spans[-1].end <= len("), ")
            spans.append(Span(spans.pop().start, idea.span.end) if is_next else idea.span)
    return tuple(spans)
