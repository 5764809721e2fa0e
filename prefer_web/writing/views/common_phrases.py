"""What many people look up: for a class's teacher, and in vain, for admins."""

from django.db.models import Count, F, Max, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from prefer_web.accounts.access import require_admin
from prefer_web.classes.access import taught_class
from prefer_web.core.paging import page_of
from prefer_web.writing.models import Lookup

MAX_MISSED_IN_FILE = 5000
_IN_VAIN = Q(found=False)


def class_phrases(request: HttpRequest, class_id: int) -> HttpResponse:
    """Counts alone: never who looked a phrase up, nor the sentence that it stood in."""
    classroom = taught_class(request, class_id)
    lookups = Lookup.objects.filter(
        user__memberships__classroom=classroom, created_at__gte=F("user__memberships__joined_at")
    )
    counts = lookups.values("key").annotate(
        times=Count("pk"),
        students=Count("user", distinct=True),
        used=Count("accepted_rank"),
        answered=Count("pk", filter=Q(found=True)),
    )
    page = page_of(request, counts.order_by("-students", "-times", "key"), size=50)
    return render(request, "writing/class_phrases.html", {"classroom": classroom, "page": page})


def _missed() -> QuerySet:
    """Phrases without names or sentences. One drops out once a later look-up finds something."""
    return (
        Lookup.objects.values("key")
        .annotate(
            times=Count("pk", filter=_IN_VAIN),
            people=Count("user", filter=_IN_VAIN, distinct=True),
            last=Max("created_at", filter=_IN_VAIN),
            latest=Max("created_at"),
        )
        .filter(last=F("latest"))
        .order_by("-people", "-times", "key")
    )


def missed(request: HttpRequest) -> HttpResponse:
    require_admin(request)
    return render(request, "writing/missed.html", {"page": page_of(request, _missed(), size=50)})


def missed_file(request: HttpRequest) -> HttpResponse:
    """A list to fill in and upload."""
    from paraphrase_engine.spreadsheets import write_csv

    require_admin(request)
    rows = [(row["key"], "") for row in _missed()[:MAX_MISSED_IN_FILE]]
    return HttpResponse(
        write_csv([("phrase", "paraphrase"), *rows]),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="phrases-to-fill-in.csv"'},
    )
