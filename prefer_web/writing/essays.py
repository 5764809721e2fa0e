"""Saving essays so that no text is lost."""

from collections import Counter
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from prefer_web.accounts.models import User
from prefer_web.writing.models import Essay, Version

VERSION_INTERVAL = timedelta(minutes=5)
# About a sentence.
LARGE_DELETION = 80


class StaleRevision(Exception):
    """Another window saved first. The refused text is kept among the essay's versions."""

    def __init__(self, revision: int) -> None:
        self.revision = revision


def create_essay(owner: User, *, title: str = "", text: str = "") -> Essay:
    return Essay.objects.create(owner=owner, title=title, text=text)


def create_sample_essay(owner: User) -> Essay:
    sample = (settings.FIXTURES_DIR / "sample-essay.txt").read_text(encoding="utf-8")
    title, text = sample.strip().split("\n\n", 1)
    return create_essay(owner, title=title, text=text)


def save_essay(
    essay_id: int, *, title: str, text: str, revision: int, window: str, sequence: int
) -> int:
    """Store a window's draft, written on top of `revision`, and return the new revision."""
    with transaction.atomic():
        essay = Essay.objects.select_for_update().get(pk=essay_id)
        if essay.has_overtaken(window, sequence):
            return essay.revision
        if not essay.conflicts_with(window, revision):
            if _deserves_a_version(essay, text, window):
                _keep_version(essay)
            essay.title, essay.window, essay.sequence = title, window, sequence
            _replace_text(essay, text)
            return essay.revision
        essay.versions.update_or_create(
            refused_window=f"{window}:{revision}",
            defaults={"text": text, "written_at": timezone.now()},
        )
    raise StaleRevision(essay.revision)


@transaction.atomic
def restore_version(version: Version) -> None:
    essay = Essay.objects.select_for_update().get(pk=version.essay_id)
    _keep_version(essay)
    essay.window = ""
    _replace_text(essay, version.text)


def _replace_text(essay: Essay, text: str) -> None:
    essay.text = text
    essay.revision += 1
    essay.save()


def _keep_version(essay: Essay) -> None:
    if essay.text:
        essay.versions.create(text=essay.text, written_at=essay.updated_at)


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
