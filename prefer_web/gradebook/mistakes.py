"""The kinds of mistake in handed-in drafts: those left in them, and those mended with help."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.db.models import QuerySet

from prefer_web.assignments.models import Draft
from prefer_web.writing.mistakes import name_of

EXAMPLES_SHOWN = 3


@dataclass
class KindCount:
    name: str = ""
    left: int = 0
    mended: int = 0
    students: set[int] = field(default_factory=set)
    wordings: Counter[tuple[str, str]] = field(default_factory=Counter)

    @property
    def total(self) -> int:
        return self.left + self.mended

    @property
    def examples(self) -> list[tuple[str, str]]:
        return [wording for wording, _ in self.wordings.most_common(EXAMPLES_SHOWN)]


@dataclass(frozen=True)
class Commonest:
    kinds: list[KindCount]
    drafts: int
    unread: int


def commonest(drafts: QuerySet[Draft]) -> Commonest:
    """In first drafts alone, since a revision repeats most of its text."""
    counts: dict[str, KindCount] = defaultdict(KindCount)
    rows = drafts.filter(number=1).order_by("pk")
    fields = ("work__student", "accepted", "proofreading__found", "proofreading__is_done")
    done: list[bool] = []
    for student, accepted, found, is_done in rows.values_list(*fields).iterator():
        done.append(bool(is_done))
        for is_left, entries in ((True, found or ()), (False, _mended(accepted))):
            for kind, original, replacement in entries:
                count = counts[kind]
                count.left, count.mended = count.left + is_left, count.mended + (not is_left)
                count.students.add(student)
                count.wordings[original, replacement] += 1
    for kind, count in counts.items():
        count.name = name_of(kind)
    kinds = sorted(counts.values(), key=lambda count: (-count.total, count.name))
    return Commonest(kinds, len(done), done.count(False))


def _mended(accepted: Iterable[Mapping[str, Any]]) -> Iterator[list[str]]:
    for edit in accepted:
        for kind in edit.get("mistakes", ()):
            yield [kind, edit["original"], edit["replacement"]]
