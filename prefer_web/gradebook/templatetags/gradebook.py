from collections.abc import Iterator
from functools import cache

from django import template
from django.template.loader import get_template
from django.urls import reverse
from django.utils.safestring import SafeString

from prefer_web.assignments.templatetags.points import points
from prefer_web.gradebook.grid import Grid, Row

register = template.Library()


@register.filter
def with_cells(grid: Grid) -> Iterator[tuple[Row, SafeString]]:
    """Each row and its cells' HTML. A template or a `reverse` for each cell would take seconds."""
    before, after = reverse("assignments:work", args=[0]).rsplit("0", 1)
    inside, are_due = get_template("gradebook/cell.html"), [a.is_past_due for a in grid.assignments]

    @cache
    def words(**context: object) -> str:
        return inside.render(context).strip()

    for row in grid.rows:
        cells = (
            f'<td><a href="{before}{cell.work_id:d}{after}">'
            f"{points(cell.mark)} "
            f"{words(state=cell.state, late=cell.late, has_mark=cell.mark is not None)}</a></td>"
            if cell
            else f"<td>{words(is_due=is_due)}</td>"
            for cell, is_due in zip(row.cells, are_due, strict=True)
        )
        yield row, SafeString("".join(cells))
