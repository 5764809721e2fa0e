"""Keeps entries' exercises true to the library, and to what their student may be shown."""

import hashlib
import time
from collections import deque
from collections.abc import Iterable
from dataclasses import asdict
from functools import cached_property

from django.db.models import Q

from paraphrase_engine.phrases.evidence.lessons import Lesson
from prefer_web.accounts.models import User
from prefer_web.classes import policy
from prefer_web.library.access import current_library
from prefer_web.practice import proofs, tasks
from prefer_web.practice.models import Item, SavedPhrase
from prefer_web.runtime.workers import ask
from prefer_web.writing.help import help_for

AnyEntry = SavedPhrase | Item

# An exercise that was made before the models had loaded lasts this long at most, in seconds.
UNCHECKED_LASTS = 600


def _stamps(*conditions: object) -> tuple[str, str]:
    """Of a checked exercise, and of an unchecked one that is made now."""
    library = current_library()
    state = repr((sorted(library.versions.items()), sorted(library.blocked), conditions))
    digest = hashlib.sha256(state.encode()).hexdigest()[:20]
    return digest, f"{digest} {int(time.time() // UNCHECKED_LASTS)}"


class Exercises:
    """For one person's request. A list's exercises are shared by its class."""

    def __init__(self, user: User) -> None:
        self.user = user

    @cached_property
    def _conditions(self) -> tuple[bool, str, tuple[str, ...]]:
        allowed = help_for(self.user)
        return allowed.answers, policy.first_language(self.user), allowed.protected

    @cached_property
    def _fresh(self) -> dict[type[AnyEntry], tuple[str, str]]:
        return {SavedPhrase: _stamps(*self._conditions), Item: _stamps()}

    def is_fresh(self, entry: AnyEntry) -> bool:
        return entry.prepared_for in self._fresh[type(entry)]

    def may_have_gaps(self, model: type[AnyEntry]) -> Q:
        return Q(usable=True) | ~Q(prepared_for__in=self._fresh[model])

    def prepare(self, entries: Iterable[AnyEntry], seconds: float = 0) -> bool:
        """One, and more while the time lasts. Returns whether all are fresh now."""
        stale = deque(entry for entry in entries if not self.is_fresh(entry))
        deadline = time.monotonic() + seconds
        while stale:
            # One a message, since look-ups wait behind it.
            self._renew(stale.popleft())
            if time.monotonic() >= deadline:
                break
        proofs.ask_for(self.user)
        return not stale

    def _renew(self, entry: AnyEntry) -> None:
        # Another window may edit it meanwhile, or the backbone read it.
        same: dict[str, object] = {"pk": entry.pk, "sentence": entry.sentence}
        if isinstance(entry, SavedPhrase):
            same |= {"paraphrase": entry.words, "translation": entry.meaning}
            same["corrections__isnull"] = entry.corrections is None
        else:
            same |= {"words": entry.words, "meaning": entry.meaning}
        made = ask(tasks.exercise, asdict(self._lesson(entry)))
        entry.exercise, entry.usable = made, bool(made["gaps"])
        entry.prepared_for = self._fresh[type(entry)][not made["checked"]]
        type(entry).objects.filter(**same).update(
            exercise=made, usable=entry.usable, prepared_for=entry.prepared_for
        )

    def _lesson(self, entry: AnyEntry) -> Lesson:
        if isinstance(entry, Item):
            return Lesson(entry.words, entry.meaning, entry.sentence, from_a_teacher=True)
        answers, language, protected = self._conditions
        return Lesson(
            entry.words,
            entry.meaning,
            entry.sentence,
            start=entry.start,
            original="" if entry.was_mistaken else entry.phrase,
            language=language,
            may_correct=answers and entry.may_correct,
            corrections=entry.corrections,
            protected=protected,
        )
