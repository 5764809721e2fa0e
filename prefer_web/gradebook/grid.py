"""A class's students by its assignments."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from prefer_web.accounts.names import loose_spelling
from prefer_web.assignments.models import Assignment, Work
from prefer_web.classes.models import Classroom, Membership


class Cell(NamedTuple):
    """Work that was handed in. The mark is one that was returned."""

    work_id: int
    state: str
    late: bool
    mark: Decimal | None
    handed_in_at: datetime


@dataclass(frozen=True)
class Row:
    member: Membership
    cells: Sequence[Cell | None]
    # The percentage of the points that were on offer in the work that has a mark.
    average: float | None


@dataclass(frozen=True)
class Grid:
    assignments: Sequence[Assignment]
    rows: Sequence[Row]

    @property
    def means(self) -> list[float | None]:
        columns = ([row.cells[n] for row in self.rows] for n in range(len(self.assignments)))
        marks = ([cell.mark for cell in each if cell and cell.mark is not None] for each in columns)
        return [round(float(sum(each)) / len(each), 1) if each else None for each in marks]


def in_name_order(classroom: Classroom) -> list[Membership]:
    members = classroom.members.select_related("student")
    return sorted(members, key=lambda member: (loose_spelling(str(member)), member.pk))


def grid_of(members: Iterable[Membership], assignments: Sequence[Assignment]) -> Grid:
    works = Work.objects.filter(assignment__in=[each.pk for each in assignments])
    fields = ("student", "assignment", "pk", "state", "late", "mark", "handed_in_at")
    found = {
        (student, assignment): Cell(*rest)
        for student, assignment, *rest in works.exclude(handed_in_at=None).values_list(*fields)
    }
    rows = []
    for member in members:
        cells = [found.get((member.student_id, each.pk)) for each in assignments]
        rows.append(Row(member, cells, _average(cells, assignments)))
    return Grid(assignments, rows)


def _average(cells: Sequence[Cell | None], assignments: Sequence[Assignment]) -> float | None:
    marked = [
        (cell.mark, assignment.max_mark)
        for cell, assignment in zip(cells, assignments, strict=True)
        if cell and cell.mark is not None
    ]
    on_offer = sum(most for _, most in marked)
    return round(100 * float(sum(mark for mark, _ in marked)) / on_offer, 1) if on_offer else None
