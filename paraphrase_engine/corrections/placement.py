"""From gated edits to corrections: which go together, and which words each one underlines."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from paraphrase_engine.corrections.answers import Correction
from paraphrase_engine.corrections.edits import Edit, Source
from paraphrase_engine.corrections.reasons import Kind, Reason
from paraphrase_engine.english.word_classes import PREPOSITIONS

# Two edits with fewer tokens between them may be two ways to mend one mistake.
_INDEPENDENT = 2
# These are mistakes whatever becomes of their neighbours.
_ON_THE_SURFACE = (Kind.SPELLING, Kind.CAPITAL, Kind.COUNTABILITY)


@dataclass(frozen=True)
class Judged:
    edit: Edit
    reason: Reason
    chance: float
    # The backbone wrote it, and so with its other edits in mind.
    redrafted: bool = False

    def goes_with(self, other: "Judged") -> bool:
        distance = self.edit.distance(other.edit)
        is_apart = distance >= _INDEPENDENT or (self.redrafted and other.redrafted)
        is_surface = self.reason.kind in _ON_THE_SURFACE or other.reason.kind in _ON_THE_SURFACE
        return distance >= 0 and (is_apart or is_surface)

    def is_part_of(self, other: "Judged") -> bool:
        """As "make" to "do" is of "make a" to "do", which finishes what it starts."""
        own, whole = self.edit, other.edit
        is_within = whole.first <= own.first < own.stop <= whole.stop
        is_smaller = own.stop - own.first < whole.stop - whole.first
        return is_within and is_smaller and bool(own.new) and set(own.new) <= set(whole.new)


def compatible(judged: Iterable[Judged]) -> list[Judged]:
    """The likeliest that can all be made, in the order of the sentence."""
    kept: list[Judged] = []
    ranked = sorted(judged, key=lambda each: (-each.chance, each.edit))
    for each in ranked:
        if all(map(each.goes_with, kept)) and not any(map(each.is_part_of, ranked)):
            kept.append(each)
    return sorted(kept, key=lambda each: each.edit)


def _extent(source: Source, edit: Edit, taken: Sequence[int], dropped: Sequence[int]) -> range:
    """The tokens to underline. What comes or goes is shown with a neighbour: a free one, if any."""
    first, stop = edit.first, edit.stop
    if edit.text and not edit.inserts:
        return range(first, stop)
    changed = (edit.text or source.old(edit)).lower()
    sides = [first - 1, stop] if changed in PREPOSITIONS or changed == "," else [stop, first - 1]
    sides = [side for side in sides if source.key(side)]
    if staying := [side for side in sides if side not in dropped]:
        freest = min(staying, key=lambda side: (not source.tokens[side].is_word, side in taken))
        # With the word after it, a comma would land on the wrong side of their space.
        sides = staying[:1] if changed == "," else [freest]
    return range(min(first, *sides), max(stop, max(sides) + 1))


def as_one(source: Source, group: Sequence[Judged], tokens: range) -> Correction:
    return Correction(
        source.typed_span(tokens.start, tokens.stop),
        source.as_typed([each.edit for each in group], tokens.start, tokens.stop),
        tuple(dict.fromkeys(each.reason for each in group)),
        round(min(each.chance for each in group), 3),
    )


def grouped(source: Source, judged: Sequence[Judged]) -> list[tuple[list[Judged], range]]:
    """Each edit with its extent. Those whose extents would overlap become one."""
    taken = [n for each in judged for n in range(each.edit.first, each.edit.stop)]
    dropped = [n for e in judged if not e.edit.text for n in range(e.edit.first, e.edit.stop)]
    groups: list[tuple[list[Judged], range]] = []
    for each in judged:
        members, tokens = [each], _extent(source, each.edit, taken, dropped)
        taken += tokens
        while groups and groups[-1][1].stop > tokens.start:
            earlier, its = groups.pop()
            members = earlier + members
            tokens = range(min(its.start, tokens.start), max(its.stop, tokens.stop))
        groups.append((members, tokens))
    return groups
