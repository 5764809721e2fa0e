from django.contrib import messages
from django.db.models import Count, F, Max, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from paraphrase_engine.errors import InputError
from paraphrase_engine.library.overview import overview
from prefer_web.accounts.access import require_admin
from prefer_web.library import tasks
from prefer_web.library.access import library_store
from prefer_web.library.forms import BlockForm, TryForm
from prefer_web.paging import page_of
from prefer_web.workers import NoAnswer, ask
from prefer_web.writing.models import Lookup

MAX_MISSED_IN_FILE = 5000
_IN_VAIN = Q(found=False)


def try_phrase(request: HttpRequest) -> HttpResponse:
    require_admin(request)
    sources = [(each.name, each.current.description.title) for each in overview(library_store())]
    asked = request.GET if "phrase" in request.GET else None
    form = TryForm(asked, sources, initial=request.GET.dict())
    trial = None
    if form.is_valid():
        try:
            trial = ask(tasks.try_phrase, form.cleaned_data["phrase"], form.cleaned_data["source"])
        except NoAnswer:
            messages.error(request, _("No worker answered. Try again in a moment."))
        except InputError as error:
            messages.error(request, str(error))
    return render(request, "library/try.html", {"form": form, "trial": trial})


def blocked(request: HttpRequest) -> HttpResponse:
    require_admin(request)
    form = BlockForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            library_store().block(form.cleaned_data["phrases"])
            return redirect("library:blocked")
        except InputError as error:
            form.add_error("phrases", str(error))
    page = page_of(request, library_store().manifest().blocked, size=100)  # type: ignore[arg-type]
    return render(request, "library/blocked.html", {"form": form, "page": page})


@require_POST
def unblock(request: HttpRequest) -> HttpResponse:
    require_admin(request)
    library_store().unblock(request.POST.get("phrase", ""))
    return redirect("library:blocked")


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
    return render(request, "library/missed.html", {"page": page_of(request, _missed(), size=50)})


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
