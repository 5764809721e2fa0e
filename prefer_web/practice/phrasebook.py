"""What goes into a student's phrasebook: suggestions, accepted corrections and their own words."""

import hashlib
from collections.abc import Iterator

from django.db import transaction
from django.db.models import F

from paraphrase_engine.corrections.reasons import Kind as Mistake
from paraphrase_engine.english.sentences import sentence_around
from paraphrase_engine.english.spans import MAX_PHRASE_WORDS, is_overlong, phrase_key
from prefer_web.accounts.models import User
from prefer_web.practice.models import Collected, Origin, SavedPhrase
from prefer_web.writing import storage
from prefer_web.writing.accepted import Kind, untouched
from prefer_web.writing.help import help_for
from prefer_web.writing.models import Essay, Lookup, Offer

# A gap cannot ask for these.
_NOT_WORDS = {Mistake.CAPITAL, Mistake.PUNCTUATION}


def keep(lookup: Lookup, offer: Offer, translation: str) -> None:
    """Saved again, an entry gains what is given now and keeps the rest."""
    key = {"user": lookup.user, "phrase": lookup.key, "paraphrase": offer["text"]}
    saved = SavedPhrase.objects.filter(**key).first() or SavedPhrase(**key)
    earlier = storage.size_of(saved) if saved.pk else 0
    saved.translation = translation or saved.translation
    if "mistakes" in offer:
        saved.origin, saved.mistakes = Origin.CORRECTION, offer["mistakes"]
    elif any("mistakes" in each for each in lookup.offers):
        saved.origin = Origin.MENDED
    if lookup.essay:
        saved.sentence, saved.start = "".join(lookup.sentence_with(offer)), offer["start"]
        saved.may_correct = help_for(lookup.user, lookup.essay).answers
        saved.unread, saved.corrections = True, None
    store(saved, earlier)


def store(saved: SavedPhrase, earlier_size: int) -> None:
    """For a new or changed entry. If another window has just saved the same words, those stand."""
    storage.claim(saved.user_id, storage.size_of(saved) - earlier_size)
    saved.exercise, saved.prepared_for, saved.usable = None, "", True
    if saved.pk:
        saved.save()
    else:
        SavedPhrase.objects.bulk_create([saved], ignore_conflicts=True)


def collect_corrections(user: User) -> None:
    """Adds those that stand in the user's essays. One that they then remove does not come back."""
    # Asked first, because it may count every row, which must not hold a lock.
    storage.level(user.pk)
    for essay in user.essays.exclude(collected__revision=F("revision")).exclude(accepted=[]):
        _collect_from(essay)


@transaction.atomic
def _collect_from(essay: Essay) -> None:
    collected = Collected.objects.select_for_update().get_or_create(essay=essay)[0]
    fresh = {_digest(each): each for each in _corrections_in(essay)}
    fresh = {digest: each for digest, each in fresh.items() if digest not in collected.digests}
    if storage.take(essay.owner_id, sum(map(storage.size_of, fresh.values()))):
        SavedPhrase.objects.bulk_create(fresh.values(), ignore_conflicts=True)
        collected.revision, collected.digests = essay.revision, [*collected.digests, *fresh]
        collected.save()


def _digest(saved: SavedPhrase) -> str:
    return hashlib.sha256(f"{saved.phrase}\n{saved.paraphrase}".encode()).hexdigest()[:12]


def _corrections_in(essay: Essay) -> Iterator[SavedPhrase]:
    may_correct = help_for(essay.owner, essay).answers
    for entry in essay.accepted:
        span = entry["kind"] == Kind.CORRECTION and untouched(entry, essay.text)
        if not span or is_overlong(entry["original"]) or is_overlong(entry["replacement"]):
            continue
        old, new = phrase_key(entry["original"]), phrase_key(entry["replacement"])
        if old != new and 0 < len(new.split()) <= MAX_PHRASE_WORDS:
            sentence = sentence_around(essay.text, span)
            yield SavedPhrase(
                user_id=essay.owner_id,
                origin=Origin.CORRECTION,
                phrase=old,
                paraphrase=entry["replacement"].strip(" ,.;:!?"),
                sentence=sentence.of(essay.text),
                start=span.start - sentence.start,
                mistakes=[each for each in entry.get("mistakes", ()) if each not in _NOT_WORDS],
                may_correct=may_correct,
            )
