from collections.abc import Sequence
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest


def page_of(request: HttpRequest, rows: QuerySet | Sequence[Any], size: int = 30) -> Page:
    """The page that the request asks for. Templates show its links with paging.html."""
    return Paginator(rows, size).get_page(request.GET.get("page"))
