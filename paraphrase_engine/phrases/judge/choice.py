"""Which of the ranked candidates a learner sees, and which of those carry a warning."""

import math
from collections.abc import Iterable, Iterator
from itertools import islice

import regex

from paraphrase_engine.english.inflection import same_but_for_inflection
from paraphrase_engine.english.levels import difficulty
from paraphrase_engine.english.offensive import is_offensive
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.phrases.answers import MAX_SUGGESTIONS, Level
from paraphrase_engine.phrases.candidates.pool import Candidate, strength
from paraphrase_engine.phrases.evidence.register import is_informal, suits_academic_writing
from paraphrase_engine.phrases.signals.names import Found, Meaning
from paraphrase_engine.phrases.slot import Slot

# Chances that a suggestion is usable. From the first it is shown unmarked, and below the second it
# is dropped, but for a word that people would name one time in fifty: it may prompt the writer.
SURE, LEAST, _LEAST_IF_NAMED, _NAMED_ODDS = 0.88, 0.1, 0.01, math.log(1 / 49)
# Log-odds of a contradiction. An opposite does more harm than its chance alone would say.
_OPPOSITE = 1
# With no judge there is only the chance that people would name it. They name about two.
_LEAST_NAMED = 0.015
# An entry as strong as this is shown while no model can judge it.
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


def choose(library: Library, slot: Slot, judged: list[Candidate]) -> list[Candidate]:
    """The sure ones first. No list is filled up with those under the least chance."""
    kept = [each for each in judged if _earns_a_row(each) and not _is_opposite(each)]
    return _shown(library, slot, sorted(kept, key=lambda each: each.chance < SURE))


def choose_unjudged(library: Library, slot: Slot, ranked: Iterable[Candidate]) -> list[Candidate]:
    return _shown(library, slot, (c for c in ranked if c.chance >= _LEAST_NAMED or _is_vouched(c)))


def _earns_a_row(candidate: Candidate) -> bool:
    return candidate.chance >= (_LEAST_IF_NAMED if candidate.named_odds >= _NAMED_ODDS else LEAST)


def _is_opposite(candidate: Candidate) -> bool:
    return candidate.signals.get(Meaning.CONTRADICTION, 0) > _OPPOSITE


def _is_vouched(candidate: Candidate) -> bool:
    # Rare scraps of sentences lead to a phrase with high weights; single words seldom do.
    names = [Found.TABLE_FORWARD, Found.LEMMA_TABLE_FORWARD]
    if " " not in candidate.phrase:
        names += [Found.TABLE_BACKWARD, Found.LEMMA_TABLE_BACKWARD]
    return any(candidate.signals.get(name, 0) >= _VOUCHED for name in names)


def _shown(library: Library, slot: Slot, candidates: Iterable[Candidate]) -> list[Candidate]:
    allowed = (each for each in candidates if may_show(library, each.wording(slot)))
    return list(islice(distinct(allowed, slot), MAX_SUGGESTIONS))
