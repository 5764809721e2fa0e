"""Handing in an essay, with the places where the writer took a suggestion."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from paraphrase_engine.english.spans import Span, shared_start
from prefer_web.classes.models import Membership
from prefer_web.writing.models import Essay, HandIn

CONTEXT = 40


@dataclass(frozen=True)
class Accepted:
    """An edit as it was made, between `before` and `after`."""

    original: str
    before: str
    replacement: str
    after: str
    made_at: datetime


def hand_in(member: Membership, essay: Essay) -> HandIn:
    accepted: list[dict[str, Any]] = []
    taken: list[Span] = []
    # Newest first, since a later edit may have replaced an earlier one.
    for edit in sorted(_accepted_edits(essay), key=lambda edit: edit.made_at, reverse=True):
        accepted.append({"original": edit.original, "replacement": edit.replacement})
        if span := locate(edit, essay.text, taken):
            taken.append(span)
            accepted[-1] |= {"start": span.start, "end": span.end}
    copy = {"title": str(essay), "text": essay.text, "accepted": accepted[::-1]}
    return member.hand_ins.update_or_create(essay=essay, defaults=copy)[0]


def _accepted_edits(essay: Essay) -> Iterator[Accepted]:
    for lookup in essay.lookups.all():
        if offer := lookup.accepted:
            original = lookup.sentence[offer["start"] : offer["end"]]
            yield Accepted(original, *lookup.sentence_with(offer), lookup.created_at)
    for job in essay.rewrites.applied():
        yield Accepted(job.sentence, "", job.applied_text or "", "", job.created_at)


def locate(edit: Accepted, text: str, taken: list[Span]) -> Span | None:
    """Where the new words stand now.

    The same words elsewhere may be the writer's own, so a neighbouring word must remain too.
    """
    before, after = edit.before[::-1][:CONTEXT], edit.after[:CONTEXT]
    word_before, word_after = _up_to_first_word(before), _up_to_first_word(after)
    best, best_fit = None, -1
    for match in re.finditer(rf"(?<!\w){re.escape(edit.replacement)}(?!\w)", text):
        span = Span(*match.span())
        left = shared_start(before, text[max(0, span.start - CONTEXT) : span.start][::-1])
        right = shared_start(after, text[span.end : span.end + CONTEXT])
        anchored = (
            0 < word_before <= left or 0 < word_after <= right or word_before == word_after == 0
        )
        free = all(span.end <= other.start or other.end <= span.start for other in taken)
        if anchored and free and left + right > best_fit:
            best, best_fit = span, left + right
    return best


def _up_to_first_word(context: str) -> int:
    word = re.match(r"\W*\w+", context)
    return word.end() if word else 0
