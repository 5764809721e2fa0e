"""The page's side of an essay's check: sending the text, and watching the results come."""

import hashlib
import json
from datetime import timedelta
from enum import StrEnum

from django.db import transaction
from django.utils import timezone

from paraphrase_engine.corrections.answers import Correction, corrected
from paraphrase_engine.english.sentences import sentence_around, sentence_spans
from paraphrase_engine.english.spans import Span
from prefer_web.checks import lanes
from prefer_web.checks.marks import place_of
from prefer_web.checks.models import CheckJob, Pass, Readiness, Sentence
from prefer_web.writing import storage
from prefer_web.writing.help import help_for
from prefer_web.writing.lookups import Underlined
from prefer_web.writing.mistakes import overlap
from prefer_web.writing.models import Essay

# About what a sentence comes to store, with the corrections of both passes.
BYTES_PER_CHARACTER = 10
NOTE_WATCHING_EVERY = timedelta(seconds=5)


class Progress(StrEnum):
    """The first three leave some sentences unread. The next three leave them to the quick pass."""

    READING = "reading"
    LOADING = "loading"
    UNAVAILABLE = "unavailable"
    REREADING = "rereading"
    QUICK_SO_FAR = "quick-so-far"
    QUICK_ONLY = "quick-only"
    # Nothing more will come, but a pass has failed on some sentences.
    PARTLY = "partly"
    DONE = "done"


def _digest(*parts: str) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


def submit(essay: Essay, text: str) -> tuple[CheckJob, list[tuple[Span, str]]]:
    """Sentences that were sent before keep their results. Returns each one's span and key."""
    terms = _digest(*help_for(essay.owner, essay).protected)
    keyed = [(span, _digest(span.of(text), terms)) for span in sentence_spans(text)]
    texts = {key: span.of(text) for span, key in keyed}
    with transaction.atomic():
        job = CheckJob.objects.select_for_update().get_or_create(essay=essay)[0]
        stored = dict(job.sentences.values_list("key", "pk"))
        job.sentences.filter(pk__in=[stored[key] for key in stored.keys() - texts.keys()]).delete()
        new = [Sentence(job=job, key=k, text=t) for k, t in texts.items() if k not in stored]
        size = sum(storage.ROW_BYTES + BYTES_PER_CHARACTER * len(each.text) for each in new)
        storage.claim(essay.owner_id, size)
        Sentence.objects.bulk_create(new)
        job.draft, job.watched_at = job.draft + 1, timezone.now()
        job.save(update_fields=["draft", "watched_at"])
    return job, keyed


def watch(job: CheckJob) -> Progress:
    """Notes that someone still waits, and wakes each pass that has work left."""
    if timezone.now() - job.watched_at > NOTE_WATCHING_EVERY:
        CheckJob.objects.filter(pk=job.pk).update(watched_at=timezone.now())
    quick, full = (lanes.wake(name) if job.sentences.due(name).exists() else None for name in Pass)
    if quick:
        if Readiness.READY in (quick, full):
            return Progress.READING
        return Progress.LOADING if Readiness.LOADING in (quick, full) else Progress.UNAVAILABLE
    if full:
        waiting = Progress.QUICK_SO_FAR if full == Readiness.LOADING else Progress.QUICK_ONLY
        return Progress.REREADING if full == Readiness.READY else waiting
    return Progress.PARTLY if job.sentences.filter(full__isnull=True).exists() else Progress.DONE


def is_ignored(essay: Essay, sentence: str, correction: Correction) -> bool:
    return essay.ignored.filter(place=place_of(correction, sentence)).exists()


def underlined_at(essay: Essay, text: str, selection: Span) -> Underlined | None:
    """None also where only the quick pass has underlined, since the backbone may know better."""
    around = sentence_around(text, selection)
    key = _digest(around.of(text), _digest(*help_for(essay.owner, essay).protected))
    sentence = Sentence.objects.filter(job__essay=essay, key=key).first()
    if sentence is None:
        return None
    held = {
        each.moved(around.start): place_of(each, sentence.text)
        for each in sentence.corrections
        if overlap(each.moved(around.start).span, selection)
    }
    ignored = set(essay.ignored.filter(place__in=held.values()).values_list("place", flat=True))
    shown = [each for each, place in held.items() if place not in ignored]
    if not held or (shown and sentence.full is None):
        return None
    return Underlined(_as_one(shown or list(held), text, selection), ignored=not shown)


def _as_one(corrections: list[Correction], text: str, selection: Span) -> Correction:
    first, last = corrections[0].span, corrections[-1].span
    span = Span(min(selection.start, first.start), max(selection.end, last.end))
    words = corrected(span.of(text), [each.moved(-span.start) for each in corrections])
    reasons = tuple(reason for each in corrections for reason in each.reasons)
    return Correction(span, words, reasons, min(each.chance for each in corrections))
