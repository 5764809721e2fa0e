"""What the gates know of an edit. The weights record these names."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from math import exp, inf, log
from statistics import fmean

from torch import Tensor

from paraphrase_engine.corrections.candidates import other_verbs
from paraphrase_engine.corrections.detector import Detector, Fault
from paraphrase_engine.corrections.diagnosis import diagnose
from paraphrase_engine.corrections.edits import Edit, Source
from paraphrase_engine.corrections.forms import are_inflections
from paraphrase_engine.corrections.opinion import Opinion
from paraphrase_engine.corrections.reasons import Kind, Reason
from paraphrase_engine.corrections.spelling import is_word, letters, spelling_distance
from paraphrase_engine.english.vocabulary import frequency
from paraphrase_engine.english.word_classes import FUNCTION_WORDS, is_content

# In tokens, on each side of an edit: how much the models read again.
_CONTEXT = 6
# How the rivals for a place are ranked, before the best are read in it: nats for each letter
# changed, and for each piece after the first of a word that the gap cannot score whole.
_LETTER_COST, _PIECE_COST = 2.5, 2.0
_CLOSE_SECOND = 1.5
_UNHEARD_OF = -18.0


class Quick(StrEnum):
    """From RoBERTa and the dictionaries."""

    SUSPECTED = auto()
    SUSPECTED_AS_SUCH = auto()
    SUSPECTED_NEARBY = auto()
    SUSPECTED_AFTERWARDS = auto()
    SUSPECTED_NEARBY_AFTERWARDS = auto()
    SENTENCE_SUSPECTED = auto()
    OLD_FITS = auto()
    NEW_FITS = auto()
    BEST_FITS = auto()
    GAIN = auto()
    LEAD_OVER_RIVALS = auto()
    OLD_IS_A_WORD = auto()
    OLD_FREQUENCY = auto()
    NEW_FREQUENCY = auto()
    LETTERS_CHANGED = auto()
    SHARE_CHANGED = auto()
    SAME_INITIAL = auto()
    CAPITALISED = auto()
    ADDS = auto()
    DROPS = auto()
    WORDS = auto()
    CONTENT = auto()
    SAME_LETTERS = auto()
    VERB_OF_A_FAMILY = auto()


class Slow(StrEnum):
    """From the backbone's redraft, and what tells its commas of style from those of need."""

    QUICK_ODDS = auto()
    MADE = auto()
    MADE_ANOTHER = auto()
    EDIT_LIKELY = auto()
    COPY_LIKELY = auto()
    MARGIN = auto()
    REST_LIKELY = auto()
    EDITS_NEARBY = auto()
    REWORDED_NEARBY = auto()
    SHARE_REWORDED = auto()
    MOVED = auto()
    PLACE = auto()
    BEFORE_A_CONJUNCTION = auto()
    AFTER_A_COMMA = auto()
    AFTER_A_FUNCTION_WORD = auto()


_KINDS = {kind: f"kind_{kind}" for kind in Kind}
QUICK = (*map(str, Quick), *_KINDS.values())
FULL = (*QUICK, *map(str, Slow))

Signals = dict[str, float]
Faults = Sequence[Sequence[float]]


@dataclass(frozen=True)
class Proposal:
    edit: Edit
    reason: Reason
    signals: Signals


def chance(odds: float) -> float:
    return 1 / (1 + exp(min(-odds, 50)))


def _anywhere(word: str) -> float:
    """Its log-probability with no context, from the Zipf scale."""
    return log(10) * (frequency(word.lower()) - 9)


def highest(faults: Faults, first: int, stop: int, fault: Fault = Fault.ANY) -> float:
    return max((each[fault] for each in faults[max(first, 0) : stop]), default=-8)


def _fault_mended_by(edit: Edit, old: str) -> Fault:
    if edit.inserts or not edit.text:
        return Fault.AFTER_A_GAP if edit.inserts else Fault.EXTRA
    if are_inflections(old, edit.text.lower()):
        return Fault.FORM
    return Fault.SWAPPED if is_word(old) else Fault.MISSPELT


@dataclass(frozen=True)
class Reading:
    """One sentence, with what the detector made of it."""

    source: Source
    faults: Faults
    detector: Detector

    def _window(self, edit: Edit) -> tuple[int, int]:
        return max(0, edit.first - _CONTEXT), min(len(self.faults), edit.stop + _CONTEXT)

    def _sides(self, edit: Edit) -> tuple[str, str]:
        first, stop = self._window(edit)
        after = self.source.edited([], edit.stop, stop)
        return self.source.edited([], first, edit.first), " " * after[:1].isalnum() + after

    def _fit(self, gap: Tensor, text: str, edit: Edit) -> float:
        """A rough log-probability of the text in the edit's place."""
        if not text:
            return 0
        space = " " * (edit.first > 0 and text[0].isalnum())
        if " " in text and is_word(self.source.old(edit).lower()):
            # One gap cannot hold several words, so the one that fits best speaks for them.
            return max(self._fit(gap, word, edit) for word in text.split()) - 1
        # The start of "don't" all but settles its end.
        first, *rest = self.detector.reader.pieces(space + (text.partition("'")[0] or text))
        whole = gap[first].item() - _PIECE_COST * len(rest)
        if rest and " " not in text:
            # Its first piece says little of a rare word, so its frequency speaks as well.
            whole = (whole + _anywhere(text)) / 2
        return max(whole, _UNHEARD_OF)

    def _rank(self, gap: Tensor, edit: Edit) -> float:
        old, new = self.source.old(edit).lower(), edit.text.lower()
        changed = 0 if is_word(old) else spelling_distance(old, new) + (old[0] != new[0]) / 2
        return self._fit(gap, edit.text, edit) - _LETTER_COST * changed

    def clarity(self) -> float:
        """By how many nats, on average, its context makes a word likelier than it is anywhere."""
        words = [
            Edit(place, place + 1, token.text)
            for place, token in enumerate(self.source.tokens)
            if token.is_word and not token.is_name
        ]
        if not words:
            return inf
        gaps = self.detector.reader.gaps([self._sides(word) for word in words])
        return fmean(
            self._fit(gap, word.text, word) - _anywhere(word.text)
            for gap, word in zip(gaps, words, strict=True)
        )

    def proposals(self, groups: Sequence[Sequence[Edit]], given: Sequence[Edit]) -> list[Proposal]:
        """For the best of each group of rivals, and for each `given` edit."""
        places: dict[tuple[int, int], list[Edit]] = {}
        for edit in (*(edit for group in groups for edit in group), *given):
            places.setdefault((edit.first, edit.stop), []).append(edit)
        if not places:
            return []
        contexts = [self._sides(edits[0]) for edits in places.values()]
        gaps = dict(zip(places, self.detector.reader.gaps(contexts), strict=True))
        ranks = {edit: self._rank(gaps[at], edit) for at, edits in places.items() for edit in edits}
        chosen = dict.fromkeys(given)
        for group in filter(None, groups):
            best = sorted(group, key=lambda edit: -ranks[edit])[:2]
            chosen |= dict.fromkeys(e for e in best if ranks[e] > ranks[best[0]] - _CLOSE_SECOND)
        mended = [self.source.edited([edit], *self._window(edit)) for edit in chosen]
        found = []
        for edit, afterwards in zip(chosen, self.detector.faults(mended), strict=True):
            at, reason = (edit.first, edit.stop), diagnose(self.source, edit)
            rivals = [ranks[each] for each in places[at] if each != edit and each.text]
            lead = ranks[edit] - max(rivals) if rivals and edit.text else 5
            signals = (
                self._of_the_detector(edit, afterwards)
                | self._of_the_gap(edit, gaps[at])
                | self._of_the_words(edit)
                | {Quick.LEAD_OVER_RIVALS: max(-5, min(lead, 5))}
                | {name: float(kind is reason.kind) for kind, name in _KINDS.items()}
            )
            found.append(Proposal(edit, reason, signals))
        return found

    def _of_the_detector(self, edit: Edit, afterwards: Faults) -> Signals:
        faults, first, stop = self.faults, edit.first, max(edit.stop, edit.first + 1)
        fault = _fault_mended_by(edit, self.source.old(edit).lower())
        start = first - self._window(edit)[0]
        end = start + max(len(edit.new) + edit.inserts, 1)
        return {
            Quick.SUSPECTED: highest(faults, first, stop),
            Quick.SUSPECTED_AS_SUCH: highest(faults, first, stop, fault),
            Quick.SUSPECTED_NEARBY: max(
                highest(faults, first - 2, first), highest(faults, stop, stop + 2)
            ),
            Quick.SUSPECTED_AFTERWARDS: highest(afterwards, start, end),
            Quick.SUSPECTED_NEARBY_AFTERWARDS: max(
                highest(afterwards, start - 2, start), highest(afterwards, end, end + 2)
            ),
            Quick.SENTENCE_SUSPECTED: _suspected_share(faults),
        }

    def _of_the_gap(self, edit: Edit, gap: Tensor) -> Signals:
        old, new = (self._fit(gap, text, edit) for text in (self.source.old(edit), edit.text))
        return {
            Quick.OLD_FITS: old,
            Quick.NEW_FITS: new,
            Quick.BEST_FITS: gap.max().item(),
            Quick.GAIN: new - old,
        }

    def _of_the_words(self, edit: Edit) -> Signals:
        written = self.source.old(edit)
        old, new = written.lower(), edit.text.lower()
        changed = spelling_distance(old, new)
        return {
            Quick.OLD_IS_A_WORD: all(map(is_word, old.split())),
            Quick.OLD_FREQUENCY: frequency(old) if old.strip(",") else 7,
            Quick.SAME_LETTERS: old != new and bool(letters(old)) and letters(old) == letters(new),
            Quick.NEW_FREQUENCY: frequency(new) if new.strip(",") else 7,
            Quick.LETTERS_CHANGED: min(changed, 6),
            Quick.SHARE_CHANGED: changed / max(len(old), len(new)),
            Quick.SAME_INITIAL: old[:1] == new[:1],
            Quick.CAPITALISED: written[:1].isupper(),
            Quick.VERB_OF_A_FAMILY: not edit.inserts
            and new.partition(" ")[0] in other_verbs(self.source.tokens[edit.first]),
            Quick.ADDS: edit.inserts,
            Quick.DROPS: not new,
            Quick.WORDS: max(edit.stop - edit.first, len(edit.new)),
            Quick.CONTENT: any(map(is_content, f"{old} {new}".replace(",", "").split())),
        }


def _suspected_share(faults: Faults) -> float:
    """The share of the tokens that the detector expects to be wrong."""
    return sum(chance(each[Fault.ANY]) for each in faults) / max(len(faults), 1)


def of_the_redraft(opinion: Opinion, edit: Edit, refused: Sequence[Edit]) -> Signals:
    """`refused` are those of the backbone's edits that the screen stopped."""
    source, others = opinion.source, [each for each in opinion.edits if each != edit]
    rewordings = [
        each for each in others if each in refused or diagnose(source, each).kind is Kind.WORDING
    ]
    old, new = set(source.old(edit).lower().split()), set(edit.text.lower().split())
    moved = (new - old) & {word for each in others for word in source.old(each).lower().split()}
    moved |= (old - new) & {word for each in others for word in each.text.lower().split()}
    likely, copy_likely, rest_likely = opinion.likelihoods(edit)
    return {
        Slow.MADE: edit in opinion.edits,
        Slow.MADE_ANOTHER: any(each.distance(edit) < 0 for each in others),
        Slow.EDIT_LIKELY: likely,
        Slow.COPY_LIKELY: copy_likely,
        Slow.MARGIN: max(-5, min(likely - copy_likely, 5)),
        Slow.REST_LIKELY: max(rest_likely, -4) if edit in opinion.edits else 0,
        Slow.EDITS_NEARBY: min(sum(each.distance(edit) < 2 for each in others), 3),
        Slow.REWORDED_NEARBY: any(each.distance(edit) < 3 for each in rewordings),
        Slow.SHARE_REWORDED: sum(max(each.stop - each.first, len(each.new)) for each in rewordings)
        / max(len(source.tokens), 8),
        Slow.MOVED: bool(moved - {"the", "a", ","}),
        Slow.PLACE: log(1 + edit.first),
        Slow.BEFORE_A_CONJUNCTION: source.key(edit.stop) in ("and", "or"),
        Slow.AFTER_A_COMMA: "," in map(source.key, range(edit.first - 5, edit.first)),
        Slow.AFTER_A_FUNCTION_WORD: source.key(edit.first - 1) in FUNCTION_WORDS,
    }
