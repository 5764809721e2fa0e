"""The costly signals of the `context` method, which only the shortlist gets."""

from collections.abc import Callable
from itertools import islice
from typing import TYPE_CHECKING

from paraphrase_engine.library.lookup import Library
from paraphrase_engine.phrases.candidates.pool import Candidate
from paraphrase_engine.phrases.judge.choice import distinct
from paraphrase_engine.phrases.signals.features import compare_in_library
from paraphrase_engine.phrases.signals.names import Fit, Found, Listed, of_part
from paraphrase_engine.phrases.slot import TAILS, Slot

if TYPE_CHECKING:
    from paraphrase_engine.phrases.models import Models

_MEANING_REACH = 4
_TAIL_MARGIN = 2.5


def shortlist(
    ranked: list[Candidate], slot: Slot, is_wanted: Callable[[str], bool] = bool
) -> list[Candidate]:
    """Cheap signals cannot weigh one kind of candidate against another, so each has its places."""
    kept = [each for each in ranked if is_wanted(each.phrase)]
    listed = [each for each in kept if Listed.SHARE in each.signals]
    if len(slot.words) == 1:
        return _seated([*listed[:5], *islice(distinct(kept, slot), 12)], 12)
    swaps = [each for each in kept if Found.SWAPS in each.signals]
    swaps.sort(key=lambda c: -c.signals[Found.SWAP_ODDS] - 2 * (of_part(Listed.SHARE) in c.signals))
    attested = [each for each in kept if Found.TABLE_FORWARD in each.signals]
    attested.sort(key=lambda each: -each.signals[Found.TABLE_FORWARD])
    best = islice(distinct(kept, slot), 14)
    return _seated([*listed[:7], *swaps[: 5 if listed else 9], *attested[:2], *best], 14)


def _seated(candidates: list[Candidate], seats: int) -> list[Candidate]:
    return list({each.phrase: each for each in candidates}.values())[:seats]


def settle_tails(
    library: Library, models: "Models", slot: Slot, candidates: list[Candidate]
) -> None:
    """Change the preposition only if it suits the selection and plainly fails the candidate."""
    free = [each for each in candidates if not each.signals.get(Listed.WITH_TAIL)]
    for candidate in free:
        candidate.tail = slot.tail
    if not slot.tail or " " in slot.tail:
        return
    wordings = [(slot.phrase, slot.tail), *((each.phrase, each.tail) for each in candidates)]
    own, *fits = models.infiller.fit(slot, wordings)
    for candidate, fit in zip(candidates, fits, strict=True):
        if candidate not in free or own["on"] <= own["other"] - 1:
            continue
        tail, least = TAILS[int(fit["other_tail"])], fit["on"] + _TAIL_MARGIN
        # It must belong to the candidate ("nervous in" the dark does not), and suit what follows
        # ("able to" flying does not).
        if fit["other"] > least and (
            not tail
            or (
                library.paraphrases(f"{candidate.phrase.split()[-1]} {tail}")
                and models.infiller.fit(slot, [(candidate.phrase, tail)])[0]["on"] > least
            )
        ):
            candidate.tail = tail


def read_in_sentence(
    library: Library, models: "Models", slot: Slot, candidates: list[Candidate]
) -> None:
    """Add all that the judge weighs."""
    if not candidates:
        return
    phrases, near = [each.phrase for each in candidates], slot.within(_MEANING_REACH)
    wordings = [(slot.phrase, slot.tail), *((each.phrase, each.tail) for each in candidates)]
    own, *fits = models.infiller.fit(slot, wordings)
    original, *edited = (near.filled(*each) for each in wordings)
    for candidate, fit, kinship, (likeness, in_place), (meaning, in_pair) in zip(
        candidates,
        fits,
        compare_in_library(library, slot, phrases),
        models.gap_filler.compare(slot, phrases),
        models.entailment.compare(original, edited),
        strict=True,
    ):
        candidate.states = in_place | in_pair
        candidate.signals |= kinship | likeness | meaning
        candidate.signals |= {
            Fit.SHORTLIST_ODDS: candidate.log_odds,
            Fit.FIT: max(-30, fit["words"] + fit["on"]),
            Fit.FIT_GAIN: max(-20, min(10, fit["words"] + fit["on"] - own["words"] - own["on"])),
            Fit.GOES_ON: max(-12, fit["on"] - own["on"]),
            Fit.TAIL_CHANGED: candidate.tail != slot.tail,
        }
