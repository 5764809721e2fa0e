"""Saving essays so that no text is lost."""

from collections import Counter
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from prefer_web.accounts.models import User
from prefer_web.writing import storage
from prefer_web.writing.accepted import Accepted, Kind, copy_ranks, moved, ranks
from prefer_web.writing.models import Essay, Version

VERSION_INTERVAL = timedelta(minutes=5)
# About a sentence.
LARGE_DELETION = 80

# For the kinds of help that one table offers: tells its rows when an essay uses other ranks.
note_use: dict[tuple[Kind, ...], Callable[[Essay, dict[int, int]], None]] = {
    (Kind.PHRASE, Kind.CORRECTION): lambda essay, chosen: copy_ranks(
        chosen, essay.lookups.all(), "accepted_rank"
    )
}
# Filled by the apps above. Each is told of a saved draft, with its earlier accepted help.
after_save: list[Callable[[Essay, list[Accepted]], None]] = []


class StaleRevision(Exception):
    """Another window saved first. The refused draft is kept among the essay's versions."""

    def __init__(self, essay: Essay) -> None:
        self.revision, self.title = essay.revision, essay.title


def create_essay(owner: User, *, title: str = "", text: str = "") -> Essay:
    essay = Essay(owner=owner, title=title, text=text)
    storage.store(owner.pk, essay)
    return essay


def create_sample_essay(owner: User) -> Essay:
    sample = (settings.FIXTURES_DIR / "sample-essay.txt").read_text(encoding="utf-8")
    title, text = sample.strip().split("\n\n", 1)
    return create_essay(owner, title=title, text=text)


def save_essay(
    essay: Essay,
    *,
    title: str,
    text: str,
    accepted: list[Accepted] | None,
    revision: int,
    window: str,
    sequence: int,
) -> tuple[int, storage.Level]:
    """Store a window's draft, written on top of `revision`, and return the new revision.

    The level is FULL if the earlier draft deserved a version and there was no room for it.
    """
    # Asked first, because it may count every row, which must neither hold a lock nor be undone.
    level = storage.level(essay.owner_id)
    with transaction.atomic():
        essay = _locked(essay.pk)
        if essay.has_overtaken(window, sequence):
            return essay.revision, level
        if accepted is None:
            accepted = moved(essay.accepted, essay.text, text)
        draft = Version(essay=essay, title=title, text=text, accepted=accepted)
        if not essay.conflicts_with(window, revision):
            _make_room(essay, draft)
            kept = not _deserves_a_version(essay, text, window) or _keep_version(essay, window)
            essay.window, essay.sequence = window, sequence
            earlier = essay.accepted
            _replace_draft(essay, draft)
            for tell in after_save:
                tell(essay, earlier)
            return essay.revision, level if kept else storage.Level.FULL
        _keep_refused(draft, f"{window}:{revision}")
    raise StaleRevision(essay)


@transaction.atomic
def restore_version(version: Version) -> None:
    essay = _locked(version.essay_id)
    # Old versions have no title.
    version.title = version.title or essay.title
    storage.claim(essay.owner_id, storage.size_of(version) - storage.size_of(essay))
    if not _keep_version(essay):
        raise storage.StorageFull
    essay.window = ""
    _replace_draft(essay, version)


def _locked(essay_id: int) -> Essay:
    # Without its key, so that a look-up can still be recorded meanwhile.
    return Essay.objects.select_for_update(no_key=True).get(pk=essay_id)


def _make_room(essay: Essay, draft: Version) -> None:
    if storage.take(essay.owner_id, storage.size_of(draft) - storage.size_of(essay)):
        return
    if len((draft.title + draft.text).encode()) > len((essay.title + essay.text).encode()):
        raise storage.StorageFull
    # Only the record grew, which must not stop anyone from shortening their text.
    draft.accepted = moved(essay.accepted, essay.text, draft.text)


def _replace_draft(essay: Essay, draft: Version) -> None:
    earlier = essay.accepted
    essay.title, essay.text, essay.accepted = draft.title, draft.text, draft.accepted
    essay.revision += 1
    essay.save()
    for kinds, note in note_use.items():
        if (chosen := ranks(essay.accepted, *kinds)) != ranks(earlier, *kinds):
            note(essay, chosen)


def _keep_refused(draft: Version, refused_window: str) -> None:
    """One version holds all that a window sends on top of one revision."""
    earlier = draft.essay.versions.filter(refused_window=refused_window).first()
    growth = storage.size_of(draft) - (storage.size_of(earlier) if earlier else 0)
    storage.claim(draft.essay.owner_id, growth)
    draft.pk = earlier.pk if earlier else None
    draft.refused_window, draft.written_at = refused_window, timezone.now()
    draft.save()


def _keep_version(essay: Essay, next_window: str = "") -> bool:
    """Returns whether there was room."""
    if not (essay.text or essay.title):
        return True
    version = Version(
        essay=essay,
        title=essay.title,
        text=essay.text,
        accepted=essay.accepted,
        written_at=essay.updated_at,
    )
    if not storage.take(essay.owner_id, storage.size_of(version)):
        # A window that was refused has been promised that this draft stays. Its own kept draft is
        # about to be the essay, so the two change places.
        own = essay.versions.filter(refused_window__startswith=f"{next_window}:")
        if next_window == essay.window or not own.delete()[0]:
            return False
        storage.freed(essay.owner_id)
    version.save()
    return True


def _deserves_a_version(essay: Essay, new_text: str, window: str) -> bool:
    if new_text == essay.text and window == essay.window:
        return False
    if window != essay.window or _removed(essay.text, new_text) >= LARGE_DELETION or not new_text:
        return True
    latest = essay.versions.values_list("written_at", flat=True).first() or essay.created_at
    return timezone.now() - latest >= VERSION_INTERVAL


def _removed(old: str, new: str) -> int:
    """Roughly how many characters went: those of the words that the new text no longer has."""
    gone = Counter(old.split()) - Counter(new.split())
    return sum((len(word) + 1) * count for word, count in gone.items())
