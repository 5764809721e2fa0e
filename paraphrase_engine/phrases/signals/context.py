"""The costly signals of the `context` method, which only the shortlist gets."""

from collections.abc import Callable
from itertools import islice
from typing import TYPE_CHECKING

from paraphrase_engine.phrases.candidates.pool import Candidate
from paraphrase_engine.phrases.judge.choice import distinct
from paraphrase_engine.phrases.signals.names import Fit
from paraphrase_engine.phrases.slot import Slot

if TYPE_CHECKING:
    from paraphrase_engine.phrases.models import Models

_SEATS = 12
_MEANING_REACH = 2


def shortlist(
    ranked: list[Candidate], slot: Slot, is_wanted: Callable[[str], bool] = bool
) -> list[Candidate]:
    return list(islice(distinct((c for c in ranked if is_wanted(c.phrase)), slot), _SEATS))


def read_in_sentence(models: "Models", slot: Slot, candidates: list[Candidate]) -> None:
    """Add all that the judge weighs."""
    if not candidates:
        return
    wordings = [(each.phrase, each.tail) for each in candidates]
    near = slot.within(max(_MEANING_REACH, len(slot.tail.split()) + 1))
    original, *edited = (near.filled(*each) for each in [(slot.phrase, slot.tail), *wordings])
    for candidate, (likeness, in_place), (meaning, in_pair) in zip(
        candidates,
        models.gap_filler.compare(slot, wordings),
        models.entailment.compare(original, edited),
        strict=True,
    ):
        candidate.states = in_place | in_pair
        candidate.signals |= likeness | meaning | {Fit.TAIL_CHANGED: candidate.tail != slot.tail}
        # For phrases that ranker learns from the judge's own verdicts, so it would be overrated.
        candidate.signals[Fit.SHORTLIST_ODDS] = candidate.log_odds * (len(slot.words) == 1)
