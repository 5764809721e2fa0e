from collections.abc import Callable

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from paraphrase_engine.errors import InputError
from paraphrase_engine.library.overview import Listing, overview
from prefer_web.accounts.access import require_admin
from prefer_web.library.access import library_store
from prefer_web.library.forms import VersionForm
from prefer_web.library.models import Job, State


def _listing(request: HttpRequest, name: str) -> Listing:
    require_admin(request)
    for listing in overview(library_store()):
        if listing.name == name:
            return listing
    raise Http404


def _change(request: HttpRequest, change: Callable[[], None], done: str) -> None:
    try:
        change()
    except (InputError, OSError) as error:
        messages.error(request, str(error))
    else:
        messages.success(request, done)


def index(request: HttpRequest) -> HttpResponse:
    require_admin(request)
    jobs = list(Job.objects.exclude(state=State.DONE))
    postponed = [job for job in jobs if job.state == State.POSTPONED]
    context = {
        "listings": overview(library_store()),
        "jobs": [job for job in jobs if job not in postponed],
        "postponed": postponed[::-1],
        "active": any(job.is_active for job in jobs),
    }
    return render(request, "library/index.html", context)


def detail(request: HttpRequest, name: str) -> HttpResponse:
    return render(request, "library/source.html", {"listing": _listing(request, name)})


@require_POST
def set_enabled(request: HttpRequest, name: str, enabled: bool) -> HttpResponse:
    title = _listing(request, name).current.description.title
    done = _("%s is on. Students get it now.") if enabled else _("%s is off.")
    _change(request, lambda: library_store().set_enabled(name, enabled), done % title)
    return redirect("library:index")


@require_POST
def switch(request: HttpRequest, name: str) -> HttpResponse:
    _listing(request, name)
    form = VersionForm(request.POST)
    if not form.is_valid():
        raise Http404
    version = form.cleaned_data["version"]
    done = _("Version %d is now in use.") % version
    _change(request, lambda: library_store().switch(name, version), done)
    return redirect("library:source", name)


@require_POST
def remove(request: HttpRequest, name: str) -> HttpResponse:
    title = _listing(request, name).current.description.title
    _change(request, lambda: library_store().remove(name), _("%s is removed.") % title)
    return redirect("library:index")


def credits(request: HttpRequest) -> HttpResponse:
    """For everyone who is signed in."""
    in_use = [each for each in overview(library_store()) if each.enabled or each.holders]
    return render(request, "library/credits.html", {"listings": in_use})
