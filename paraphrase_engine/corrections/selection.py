"""The panel's first row: the selected words with their mistakes mended."""

from collections.abc import Sequence

from paraphrase_engine.corrections.answers import Correction
from paraphrase_engine.corrections.edits import Edit, Source
from paraphrase_engine.corrections.placement import Judged, as_one, compatible, grouped
from paraphrase_engine.corrections.reasons import Kind

# A mistake beside the selection counts only if it bears on it, as these do not.
_SELF_CONTAINED = (Kind.SPELLING, Kind.CAPITAL, Kind.PUNCTUATION)


def touches(edit: Edit, selected: range) -> bool:
    return edit.first <= selected.stop and selected.start <= edit.stop


def _is_held(edit: Edit, selected: range) -> bool:
    return edit.first < selected.stop and selected.start < edit.stop


def mended(
    source: Source, judged: Sequence[Judged], selected: range, inside: float, beside: float
) -> Correction | None:
    """`inside` and `beside` are the least chances, for edits in the selection and next to it."""
    # A phrase that is looked up on its own is no sentence.
    is_bare = len(selected) == len(source.tokens)
    judged = [each for each in judged if not (is_bare and each.reason.code == "opening")]
    kept = compatible(e for e in judged if _is_held(e.edit, selected) and e.chance >= inside)
    kept = kept or compatible(
        e for e in judged if e.reason.kind not in _SELF_CONTAINED and e.chance >= beside
    )
    if not kept:
        return None
    first, stop = min(selected.start, kept[0].edit.first), max(selected.stop, kept[-1].edit.stop)
    if not source.edited([each.edit for each in kept], first, stop):
        extents = [tokens for _, tokens in grouped(source, kept)]
        first, stop = min(first, extents[0].start), max(stop, extents[-1].stop)
    return as_one(source, kept, range(first, stop))
