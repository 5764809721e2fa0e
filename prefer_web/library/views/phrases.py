from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from paraphrase_engine.errors import InputError
from paraphrase_engine.library.overview import overview
from prefer_web.accounts.access import require_admin
from prefer_web.core.paging import page_of
from prefer_web.library import tasks
from prefer_web.library.access import library_store
from prefer_web.library.forms import BlockForm, TryForm
from prefer_web.runtime.workers import NoAnswer, ask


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
    page = page_of(request, library_store().manifest().blocked, size=100)
    return render(request, "library/blocked.html", {"form": form, "page": page})


@require_POST
def unblock(request: HttpRequest) -> HttpResponse:
    require_admin(request)
    library_store().unblock(request.POST.get("phrase", ""))
    return redirect("library:blocked")
