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

# The detector's log-odds of a fault, which no token may reach. A long text hides more mistakes.
SOUND_IF_SHORT, SOUND = -2.0, -2.6
FEWEST_WORDS, SHORT_WORDS, MOST_WORDS = 5, 15, 40
_BETWEEN_CLAUSES = re.compile(r"[,;:] +| +(?=(?:and|but|because|so|when|if|which|although) )")


def doubts(corrector: "Corrector", text: str) -> list[float]:
    """For each token."""
    from paraphrase_engine.corrections.detector import Detector, Fault

    faults = Detector(corrector.reader, corrector.weights.head).faults([plain(text)])[0]
    return [each[Fault.ANY] for each in faults]


def _passes(text: str, its_doubts: list[float]) -> bool:
    words = len(text.split())
    bar = SOUND_IF_SHORT if words <= SHORT_WORDS else SOUND
    return words <= MOST_WORDS and max(its_doubts, default=0) < bar


def is_sound(corrector: "Corrector", text: str) -> bool:
    return _passes(text, doubts(corrector, text))


def sound_part(corrector: "Corrector", gap: Gap) -> Gap | None:
    """The whole sentence, or else the longest sound run of clauses that holds the gap."""
    text, all_doubts = gap.text, doubts(corrector, gap.text)
    if _passes(text, all_doubts):
        return gap
    breaks = list(_BETWEEN_CLAUSES.finditer(text))
    starts = [0, *(each.end() for each in breaks if each.end() <= gap.span.start)]
    ends = [*(each.start() for each in breaks if each.start() >= gap.span.end), len(text)]
    runs = sorted((Span(s, e) for s in starts for e in ends), key=lambda run: run.start - run.end)
    for run in runs:
        part = run.of(text)
        if len(part.split()) >= FEWEST_WORDS and _passes(part, all_doubts[tokens_in(text, run)]):
            lead, tail = "… " * (run.start > 0), " …" * (run.end < len(text))
            shift = len(lead) - run.start
            span = Span(gap.span.start + shift, gap.span.end + shift)
            return replace(gap, text=lead + part + tail, span=span)
    return None
