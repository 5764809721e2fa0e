"""What many people look up: for a class's teacher, and in vain, for admins."""

from collections.abc import Callable
from functools import partial

from django.db.models import Aggregate, Case, Count, F, Max, Q, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from prefer_web.accounts.access import require_admin
from prefer_web.accounts.models import User
from prefer_web.classes.access import taught_class
from prefer_web.classes.models import Classroom
from prefer_web.core.paging import page_of
from prefer_web.writing.models import Lookup

# What one or two people looked up could say who they are, and what their private essays hold.
MIN_PEOPLE = 3
MAX_MISSED_IN_FILE = 5000
_IN_VAIN = Q(found=False)


def looked_up_by(classroom: Classroom) -> QuerySet:
    """Counts alone: never who looked a phrase up, nor the sentence that it stood in."""
    lookups = Lookup.objects.filter(
        user__memberships__classroom=classroom, created_at__gte=F("user__memberships__joined_at")
    )
    # A lone * in an essay is a look-up with no words.
    lookups = lookups.exclude(key="")
    counts = lookups.values("key").annotate(
        times=Count("pk"),
        students=Count("user", distinct=True),
        used=Count("accepted_rank"),
        answered=Count("pk", filter=Q(found=True)),
    )
    return counts.filter(students__gte=MIN_PEOPLE).order_by("-students", "-times", "key")


def class_phrases(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = taught_class(request, class_id)
    page = page_of(request, looked_up_by(classroom), size=50)
    return render(request, "writing/class_phrases.html", {"classroom": classroom, "page": page})


def _missed(admin: User) -> QuerySet:
    """Phrases without names or sentences. One drops out once a later look-up finds something."""
    own = _IN_VAIN & Q(user=admin)

    def counted(total: Callable[..., Aggregate]) -> Case:
        # Or an admin could look a phrase up to learn whether one student had.
        return Case(
            When(others__gte=MIN_PEOPLE, then=total(filter=_IN_VAIN)), default=total(filter=own)
        )

    return (
        Lookup.objects.values("key")
        .alias(
            others=Count("user", filter=_IN_VAIN & ~Q(user=admin), distinct=True),
            last_missed=Max("created_at", filter=_IN_VAIN),
            latest=Max("created_at"),
        )
        .annotate(
            times=counted(partial(Count, "pk")),
            people=counted(partial(Count, "user", distinct=True)),
            last=counted(partial(Max, "created_at")),
        )
        .filter(times__gt=0, last_missed=F("latest"))
        .order_by("-people", "-times", "key")
    )


def missed(request: HttpRequest) -> HttpResponse:
    page = page_of(request, _missed(require_admin(request)), size=50)
    return render(request, "writing/missed.html", {"page": page})


def missed_file(request: HttpRequest) -> HttpResponse:
    """A list to fill in and upload."""
    from paraphrase_engine.spreadsheets import write_csv

    rows = [(row["key"], "") for row in _missed(require_admin(request))[:MAX_MISSED_IN_FILE]]
    return HttpResponse(
        write_csv([("phrase", "paraphrase"), *rows]),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="phrases-to-fill-in.csv"'},
    )
