"""Which of the ranked candidates a learner sees, and which of those carry a warning."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

import regex

from paraphrase_engine.english.inflection import same_but_for_inflection
from paraphrase_engine.english.levels import difficulty
from paraphrase_engine.english.offensive import is_offensive
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.phrases.answers import MAX_SUGGESTIONS, Level
from paraphrase_engine.phrases.candidates.pool import Candidate, strength
from paraphrase_engine.phrases.evidence.register import is_informal, suits_academic_writing
from paraphrase_engine.phrases.judge.faults import penalty
from paraphrase_engine.phrases.signals.names import Fit, Found
from paraphrase_engine.phrases.slot import Slot

# Chances that a native speaker would name the candidate. People name about two wordings for a
# span, so many good ones go unnamed; docs/methods/phrases.md shows what the chances mean.
SURE = 0.12
WORTH_SHOWING = 0.015
# A phrase has many more good wordings than a word, so each is named less often. Its best few are
# shown down to this chance, as doubtful.
FEW_FOR_A_PHRASE, WORTH_A_FEW = 3, 0.001
# An entry as strong as this, as in a teacher's own list, is shown while no model can judge it.
_VOUCHED = strength(0.08)
_EASY, _HARD, _STEP = 1.8, 4.5, 0.2
_BRITISH = regex.compile(r"(?<=\w\w[iy])s(?=e|ing|ation)|(?<=\w\wo)u(?=r)|(?<=l)l(?=ed|ing|$)|[- ]")


def may_show(library: Library, phrase: str) -> bool:
    return not is_offensive(phrase) and not library.is_blocked(phrase)


def is_at_level(library: Library, phrase: str, slot: Slot, level: Level) -> bool:
    """Compares the words that go with those that come. Very easy words always count as simpler."""
    if level is Level.ANY:
        return True
    if level is Level.ACADEMIC:
        return suits_academic_writing(library, phrase)
    words = phrase.split()
    new = difficulty(" ".join(word for word in words if word not in slot.words) or phrase)
    old = difficulty(" ".join(word for word in slot.words if word not in words) or slot.key)
    if level is Level.SIMPLER:
        return new <= max(old - _STEP, _EASY)
    return new >= min(old + _STEP, _HARD) and not is_informal(phrase)


def _same_wording(one: str, other: str) -> bool:
    """ "realise" and "realize" are one wording, as are "gave" and "given"."""
    spellings = {_BRITISH.sub(lambda m: "z" * (m[0] == "s"), each) for each in (one, other)}
    return len(spellings) == 1 or same_but_for_inflection(one, other)


def distinct(ranked: Iterable[Candidate], slot: Slot) -> Iterator[Candidate]:
    """The best form of each wording."""
    taken = [slot.key]
    for candidate in ranked:
        wordings = {candidate.phrase, candidate.wording(slot)}
        if not any(_same_wording(one, other) for one in wordings for other in taken):
            taken += wordings
            yield candidate


def _is_worth_showing(candidate: Candidate, slot: Slot, place: int) -> bool:
    is_needed = " " in slot.key and place < FEW_FOR_A_PHRASE
    if candidate.chance >= (WORTH_A_FEW if is_needed else WORTH_SHOWING):
        return True
    if Fit.FIT in candidate.signals:
        return False
    # Rare scraps of sentences lead to a phrase with high weights; single words seldom do.
    names = [Found.TABLE_FORWARD, Found.LEMMA_TABLE_FORWARD]
    if " " not in candidate.phrase:
        names += [Found.TABLE_BACKWARD, Found.LEMMA_TABLE_BACKWARD]
    return any(candidate.signals.get(name, 0) >= _VOUCHED for name in names)


def choose(library: Library, slot: Slot, ranked: list[Candidate], level: Level) -> list[Candidate]:
    costs = [(each, penalty(library, slot, each)) for each in ranked]
    kept = [replace(each, log_odds=each.log_odds - cost) for each, cost in costs if cost < math.inf]
    allowed = (
        each
        for each in sorted(kept, key=lambda each: -each.log_odds)
        if is_at_level(library, each.phrase, slot, level) and may_show(library, each.wording(slot))
    )
    worthy = (
        each
        for place, each in enumerate(distinct(allowed, slot))
        if _is_worth_showing(each, slot, place)
    )
    return list(islice(worthy, MAX_SUGGESTIONS))
