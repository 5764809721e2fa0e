from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from prefer_web.accounts.access import signed_in
from prefer_web.studies.models import Comparison, Study


def study_list(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    panels = user.seats.filter(retired=False).values("panel")
    context = {
        "taught": Study.objects.taught_by(user).prefetch_related("classes__classroom"),
        "comparisons": Comparison.objects.filter(panel__owner=user),
        "offered": Study.objects.offered_to(user).prefetch_related("classes__classroom"),
        "studies_to_rate": Study.objects.filter(panel__in=panels),
        "comparisons_to_rate": Comparison.objects.filter(panel__in=panels),
    }
    return render(request, "studies/list.html", context)
