"""Checks sentences: proposes edits, screens them, gates each, and says what is left."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from paraphrase_engine.corrections.agreement import with_its_determiner
from paraphrase_engine.corrections.answers import Correction
from paraphrase_engine.corrections.candidates import rivals
from paraphrase_engine.corrections.detector import Detector, Fault, Reader
from paraphrase_engine.corrections.edits import Edit, Source
from paraphrase_engine.corrections.opinion import BackboneOpinion, Opinion
from paraphrase_engine.corrections.placement import Judged, as_one, compatible, grouped
from paraphrase_engine.corrections.reasons import Kind
from paraphrase_engine.corrections.redrafter import Brief, Redrafter
from paraphrase_engine.corrections.screen import Screen, is_checkable
from paraphrase_engine.corrections.selection import mended, touches
from paraphrase_engine.corrections.server_opinion import server_opinions
from paraphrase_engine.corrections.signals import (
    Proposal,
    Reading,
    Slow,
    chance,
    highest,
    of_the_redraft,
)
from paraphrase_engine.corrections.spelling import is_word
from paraphrase_engine.corrections.weights import Weights
from paraphrase_engine.english.sentences import sentence_around, sentence_spans
from paraphrase_engine.english.spans import Span, snap_to_words
from paraphrase_engine.inference.chat_server import ChatServer
from paraphrase_engine.library.lookup import Library

# The least chance at which an edit is shown. A student who selects words already doubts them.
IN_AN_ESSAY, IN_A_SELECTION = 0.6, 0.4
# Mistakes come together, so the likeliest change of words in a sentence needs more.
FIRST_IN_A_SENTENCE = 0.75
# Added for the quick pass alone: a mark that is taken back is worse than one that comes late.
QUICK_CAUTION = 0.1
# The detector's log-odds in or beside a selection, below which the backbone is not asked.
LEAST_DOUBT = -3.0
# Nats against copying a word, for each unit of the detector's log-odds above a level.
STEERING, STEERED_FROM, STEERED_MOST = 0.8, -2.0, 5.0

Wanted = Callable[[], bool]


def _brief(detector: Detector, source: Source) -> Brief:
    """The backbone is apt to copy a mistake, so it is steered off the words that seem wrong.

    Not off a non-word, whose first piece is often right.
    """
    doubts = []
    for token, faults in zip(source.tokens, detector.faults_in(source.text), strict=True):
        # In halves, so that the last digits of a processor's arithmetic seldom matter.
        nats = round(2 * STEERING * (faults[Fault.ANY] - STEERED_FROM)) / 2
        if nats > 0 and token.is_word and not token.is_name and is_word(token.key):
            doubts.append((token.span.start, min(nats, STEERED_MOST)))
    return Brief(source.text, tuple(doubts))


def opinions(
    redrafter: Redrafter,
    detector: Detector,
    sources: Sequence[Source],
    wanted: Wanted = lambda: True,
) -> Iterator[tuple[int, Opinion | None]]:
    """None where the sentence is too long for the backbone, or the backbone ran on."""
    for number, redraft in redrafter.redraft((_brief(detector, s) for s in sources), wanted):
        if redraft and redraft.tokens[-1] == redraft.source[-1]:
            yield number, BackboneOpinion(sources[number], redraft, redrafter.tokenizer)
        else:
            yield number, None


def propose(
    detector: Detector, screen: Screen, opinion: Opinion | None, selected: range | None = None
) -> list[Proposal]:
    """Every edit that a gate is to judge: in the whole sentence, or touching some tokens."""
    source = screen.source

    def is_open(edit: Edit) -> bool:
        return (selected is None or touches(edit, selected)) and screen.allows(edit)

    reading = Reading(source, detector.faults_in(source.text), detector)
    groups = [list(filter(is_open, group)) for group in rivals(source, reading.faults, selected)]
    if opinion is None:
        return reading.proposals(groups, ())
    refused = [edit for edit in opinion.edits if not screen.allows(edit)]
    # A comma beside words that the backbone took out belongs to its sentence, not the writer's.
    gone = [*refused, *(edit for edit in opinion.edits if not edit.text)]
    made = [e for e in opinion.edits if e.text != "," or all(e.distance(g) > 0 for g in gone)]
    return [
        Proposal(each.edit, each.reason, each.signals | of_the_redraft(opinion, each.edit, refused))
        for each in reading.proposals(groups, list(filter(is_open, made)))
    ]


def judge(weights: Weights, proposals: Sequence[Proposal]) -> list[Judged]:
    rows = [each.signals for each in proposals]
    odds = weights.quick.log_odds(rows)
    if rows and Slow.MADE in rows[0]:
        rows = [row | {Slow.QUICK_ODDS: quick} for row, quick in zip(rows, odds, strict=True)]
        odds = weights.full.log_odds(rows)
    return [
        Judged(each.edit, each.reason, chance(its), bool(each.signals.get(Slow.MADE)))
        for each, its in zip(proposals, odds, strict=True)
    ]


def _worth_marking(judged: Sequence[Judged], is_quick: bool) -> list[Judged]:
    likely = [each for each in judged if each.chance >= IN_AN_ESSAY + QUICK_CAUTION * is_quick]
    commas = [each for each in likely if each.reason.kind is Kind.PUNCTUATION]
    is_faulty = any(each.chance >= FIRST_IN_A_SENTENCE for each in likely if each not in commas)
    return likely if is_quick or is_faulty else commas


def _selection(text: str, start: int, end: int) -> tuple[Source, int, range]:
    """Its sentence, where that starts, and its tokens there."""
    span = snap_to_words(text, start, end)
    around = sentence_around(text, span)
    source = Source.of(around.of(text))
    within = Span(span.start - around.start, span.end - around.start)
    return source, around.start, source.tokens_in(within) if is_checkable(source) else range(0)


@dataclass(frozen=True, eq=False)
class Corrector:
    """Without a `redrafter`, the quick pass alone. For one thread at a time.

    `library` gives the block list, and `protected` the terms to leave as they are. `wanted` is
    asked between steps, and the work stops once it says no.
    """

    reader: Reader
    weights: Weights
    redrafter: Redrafter | None = None
    # Asked before the `redrafter`, which takes the sentences that it does not answer.
    server: ChatServer | None = None

    @cached_property
    def _detector(self) -> Detector:
        return Detector(self.reader, self.weights.head)

    def check(
        self,
        sentences: Sequence[str],
        library: Library,
        *,
        protected: Sequence[str] = (),
        wanted: Wanted = lambda: True,
    ) -> Iterator[tuple[int, tuple[Correction, ...]]]:
        """Each sentence's number and its corrections, as soon as it is done: not always in order.

        Their spans count from the start of the sentence, and never overlap.
        """
        sources = {n: s for n, s in enumerate(map(Source.of, sentences)) if is_checkable(s)}
        yield from ((n, ()) for n in range(len(sentences)) if n not in sources)
        numbers = list(sources)
        for place, opinion in self._opinions(list(sources.values()), wanted):
            source = sources[numbers[place]]
            judged = self._judged(Screen(source, tuple(protected), library), opinion)
            groups = grouped(source, compatible(_worth_marking(judged, opinion is None)))
            yield numbers[place], tuple(as_one(source, *group) for group in groups)

    def check_text(
        self,
        text: str,
        library: Library,
        *,
        protected: Sequence[str] = (),
        wanted: Wanted = lambda: True,
    ) -> list[Correction]:
        """Of a whole text, in order, with spans that count from its start."""
        spans = list(sentence_spans(text))
        sentences = [span.of(text) for span in spans]
        found = sorted(self.check(sentences, library, protected=protected, wanted=wanted))
        return [each.moved(spans[number].start) for number, its in found for each in its]

    def doubts(self, text: str, start: int, end: int) -> bool:
        """Whether a selection is worth the backbone's time. A phrase on its own never is."""
        source, _, selected = _selection(text, start, end)
        if not selected or len(selected) == len(source.tokens):
            return False
        faults = self._detector.faults_in(source.text)
        return highest(faults, selected.start, selected.stop + 1) > LEAST_DOUBT

    def at(
        self,
        text: str,
        start: int,
        end: int,
        library: Library,
        *,
        protected: Sequence[str] = (),
        wanted: Wanted = lambda: True,
    ) -> Correction | None:
        """The selection with its mistakes mended, widened where a neighbour must change too."""
        (source, offset, selected), opinion = _selection(text, start, end), None
        if self.redrafter and self.doubts(text, start, end):
            opinion = dict(self._opinions([source], wanted)).get(0)
        if not selected or not wanted():
            return None
        judged = self._judged(Screen(source, tuple(protected), library), opinion, selected)
        caution = QUICK_CAUTION * (opinion is None)
        found = mended(source, judged, selected, IN_A_SELECTION + caution, IN_AN_ESSAY + caution)
        return found and found.moved(offset)

    def is_unclear(self, sentence: str) -> bool:
        """Of a corrected sentence: its words fit together so badly that its meaning is a guess."""
        source = Source.of(sentence)
        reading = Reading(source, self._detector.faults_in(source.text), self._detector)
        return reading.clarity() < self.weights.least_clarity

    def forget(self) -> None:
        """Drop what is remembered of earlier sentences, so that the next one is timed in full."""
        self._detector.faults_in.cache_clear()

    def _opinions(
        self, sources: Sequence[Source], wanted: Wanted
    ) -> Iterator[tuple[int, Opinion | None]]:
        if not self.redrafter:
            yield from takewhile(lambda _: wanted(), ((n, None) for n in range(len(sources))))
            return
        answered = dict(server_opinions(self.server, sources, wanted)) if self.server else {}
        yield from takewhile(lambda _: wanted(), answered.items())
        left = [number for number in range(len(sources)) if number not in answered]
        unanswered = [sources[number] for number in left]
        for place, opinion in opinions(self.redrafter, self._detector, unanswered, wanted):
            yield left[place], opinion

    def _judged(
        self, screen: Screen, opinion: Opinion | None, selected: range | None = None
    ) -> list[Judged]:
        judged = judge(self.weights, propose(self._detector, screen, opinion, selected))
        return [with_its_determiner(screen, each) for each in judged]
