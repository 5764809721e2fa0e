from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from prefer_web.accounts.access import signed_in
from prefer_web.writing import storage
from prefer_web.writing.models import Version
from prefer_web.writing.views.essays import own_essay

LARGEST_SHOWN = 10


def overview(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    sizes = storage.count(user.pk)
    by_essay = Version.objects.filter(essay__owner=user).values("essay_id", "essay__title")
    largest = by_essay.annotate(size=storage.shelves[Version].total).order_by("-size")
    context = {
        "sizes": [(shelf.name, size) for shelf, size in sizes.items()],
        "used": sum(sizes.values()),
        "limit": storage.limit(),
        "largest": largest[:LARGEST_SHOWN],
    }
    return render(request, "writing/storage.html", context)


@require_POST
def forget_versions(request: HttpRequest, essay_id: int) -> HttpResponse:
    own_essay(request, essay_id).versions.all().delete()
    storage.freed(signed_in(request).pk)
    messages.success(request, _("The earlier versions are deleted."))
    return redirect("writing:storage")


@require_POST
def forget_history(request: HttpRequest) -> HttpResponse:
    signed_in(request).lookups.all().delete()
    storage.freed(signed_in(request).pk)
    messages.success(request, _("Your history is deleted."))
    return redirect("writing:storage")
