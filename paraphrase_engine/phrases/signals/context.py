"""The costly signals of the `context` method, which only the shortlist gets."""

from itertools import islice
from typing import TYPE_CHECKING

from paraphrase_engine.library.lookup import Library
from paraphrase_engine.phrases.answers import Level
from paraphrase_engine.phrases.candidates.pool import Candidate
from paraphrase_engine.phrases.judge.choice import distinct, is_at_level
from paraphrase_engine.phrases.signals.features import compare_in_library
from paraphrase_engine.phrases.signals.names import (
    Fit,
    Found,
    Meaning,
    MeaningBack,
    PhraseFit,
    Signals,
)
from paraphrase_engine.phrases.slot import TAILS, Slot

if TYPE_CHECKING:
    from paraphrase_engine.phrases.models import Models

_MEANING_REACH = 3
_TAIL_MARGIN = 2.5


def shortlist(ranked: list[Candidate], slot: Slot, level: Level = Level.ANY) -> list[Candidate]:
    # The best few stay whatever their level: a chance is judged against the best rivals.
    kept = [
        c for n, c in enumerate(ranked) if n < 3 or is_at_level(Library(()), c.phrase, slot, level)
    ]
    if len(slot.words) == 1:
        return kept[:20]
    swaps = [each for each in kept if Found.SWAPS in each.signals]
    swaps.sort(key=lambda each: each.signals[Found.SWAPS] - each.signals[Found.SWAP_ODDS])
    attested = [each for each in kept if Found.TABLE_FORWARD in each.signals]
    attested.sort(key=lambda each: -each.signals[Found.TABLE_FORWARD])
    # Cheap signals cannot weigh these two kinds against the rest, so each has its own places.
    seated = {each.phrase: each for each in swaps[:8] + attested[:4] + kept}
    return list(islice(seated.values(), 32))


def finalists(ranked: list[Candidate], slot: Slot) -> list[Candidate]:
    return list(islice(distinct(ranked, slot), 11 if len(slot.words) == 1 else 14))


def read_in_sentence(
    library: Library, models: "Models", slot: Slot, candidates: list[Candidate]
) -> None:
    """Add the costly signals, and settle each candidate's tail."""
    if not candidates:
        return
    phrases = [each.phrase for each in candidates]
    own, *fits = models.infiller.fit(slot, [slot.phrase, *phrases])
    for candidate, fit in zip(candidates, fits, strict=True):
        candidate.tail, on = _choose_tail(library, models, slot, candidate.phrase, own, fit)
        candidate.signals |= {
            Fit.SHORTLIST_ODDS: candidate.log_odds,
            Fit.FIT: max(-30, fit["words"] + on),
            Fit.FIT_GAIN: max(-20, min(10, fit["words"] + on - own["words"] - own["on"])),
            Fit.GOES_ON: max(-12, on - own["on"]),
            Fit.TAIL_CHANGED: candidate.tail != slot.tail,
        }
    _add(candidates, compare_in_library(library, slot, phrases))
    _add(candidates, models.gap_filler.compare(slot, phrases))
    # These add little for a single word, which most look-ups are.
    if len(slot.words) > 1:
        echoes = models.echo.fit(slot, phrases)
        _add(candidates, [{PhraseFit.ECHO: max(0, 30 + e["words"] + e["on"])} for e in echoes])
        near = models.similarity.compare(*_texts(slot, candidates))
        _add(candidates, [{PhraseFit.NEAR_COSINE: row["cosine"]} for row in near])
    if len(slot.words) > 1 or slot.bare:
        alone = models.similarity.compare(slot.key, phrases)
        _add(candidates, [{PhraseFit.ALONE_COSINE: row["cosine"]} for row in alone])


def check_meaning(models: "Models", slot: Slot, candidates: list[Candidate]) -> None:
    if not candidates:
        return
    texts = _texts(slot, candidates)
    _add_meaning(
        candidates, models.entailment.compare(*texts), Meaning.ENTAILMENT, Meaning.CONTRADICTION
    )
    # Only the way back shows that a phrase has lost part of its meaning.
    if len(slot.words) > 1:
        back = models.entailment.compare_back(*texts)
        _add_meaning(candidates, back, MeaningBack.BACK_ENTAILMENT, MeaningBack.BACK_CONTRADICTION)


def _texts(slot: Slot, candidates: list[Candidate]) -> tuple[str, list[str]]:
    near = slot.within(_MEANING_REACH)
    return near.filled(slot.phrase, slot.tail), [near.filled(c.phrase, c.tail) for c in candidates]


def _add(candidates: list[Candidate], rows: list[Signals]) -> None:
    for candidate, row in zip(candidates, rows, strict=True):
        candidate.signals |= row


def _add_meaning(
    candidates: list[Candidate], rows: list[Signals], entails: str, contradicts: str
) -> None:
    _add(candidates, [{entails: r["entailment"], contradicts: r["contradiction"]} for r in rows])


def _choose_tail(
    library: Library, models: "Models", slot: Slot, phrase: str, own: Signals, fit: Signals
) -> tuple[str, float]:
    """Change the preposition only if it suits the selection and plainly fails the candidate."""
    if slot.tail and fit["other"] > fit["on"] + _TAIL_MARGIN and own["on"] > own["other"] - 1:
        tail = TAILS[int(fit["other_tail"])]
        if not tail:
            return tail, fit["other"]
        # It must belong to the candidate ("nervous in" the dark does not), and suit what follows
        # ("able to" flying does not).
        if library.paraphrases(f"{phrase.split()[-1]} {tail}"):
            on = fit["other"] + models.infiller.ends_after(slot, phrase, tail)
            if on > fit["on"] + _TAIL_MARGIN:
                return tail, on
    return slot.tail, fit["on"]
