"""Whether a learner's sentence is right enough to be learnt from.

An underline needs a mistake to be likely. This needs every word to be very unlikely to be one.
"""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from paraphrase_engine.english.spans import Span, plain
from paraphrase_engine.phrases.evidence.examples import tokens_in
from paraphrase_engine.phrases.evidence.lessons import Gap

if TYPE_CHECKING:
    from paraphrase_engine.corrections.corrector import Corrector

# The detector's log-odds of a fault, which no token may reach: after the quick pass alone, and
# once the backbone has mended what it could.
SOUND, SOUND_IF_PROOFREAD = -3.3, -2.3
# A library has a few learners' sentences too.
SOUND_IN_AN_EXAMPLE = 0.0
FEWEST_WORDS, MOST_WORDS = 5, 40
_BETWEEN_CLAUSES = re.compile(r"[,;:] +| +(?=(?:and|but|because|so|when|if|which|although) )")


def doubts(corrector: "Corrector", text: str) -> list[float]:
    """For each token."""
    from paraphrase_engine.corrections.detector import Detector, Fault

    faults = Detector(corrector.reader, corrector.weights.head).faults([plain(text)])[0]
    return [each[Fault.ANY] for each in faults]


def _passes(text: str, its_doubts: list[float], bar: float) -> bool:
    return len(text.split()) <= MOST_WORDS and max(its_doubts, default=0) < bar


def is_sound(corrector: "Corrector", text: str, bar: float) -> bool:
    return _passes(text, doubts(corrector, text), bar)


def has_a_sound_gap(corrector: "Corrector", example: Gap) -> bool:
    in_the_gap = doubts(corrector, example.text)[tokens_in(example.text, example.span)]
    return max(in_the_gap, default=0) < SOUND_IN_AN_EXAMPLE


def sound_part(corrector: "Corrector", gap: Gap, bar: float) -> Gap | None:
    """The whole sentence, or else the longest sound run of clauses that holds the gap."""
    text, all_doubts = gap.text, doubts(corrector, gap.text)
    if _passes(text, all_doubts, bar):
        return gap
    breaks = list(_BETWEEN_CLAUSES.finditer(text))
    starts = [0, *(each.end() for each in breaks if each.end() <= gap.span.start)]
    ends = [*(each.start() for each in breaks if each.start() >= gap.span.end), len(text)]
    runs = sorted((Span(s, e) for s in starts for e in ends), key=lambda run: run.start - run.end)
    for run in runs:
        part, its_doubts = run.of(text), all_doubts[tokens_in(text, run)]
        if len(part.split()) >= FEWEST_WORDS and _passes(part, its_doubts, bar):
            lead, tail = "… " * (run.start > 0), " …" * (run.end < len(text))
            shift = len(lead) - run.start
            span = Span(gap.span.start + shift, gap.span.end + shift)
            return replace(gap, text=lead + part + tail, span=span)
    return None
