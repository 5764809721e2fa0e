from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from prefer_web.accounts.access import signed_in
from prefer_web.writing.home import waiting_for

RECENT_ESSAYS = 3


def home(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    context = {
        "groups": waiting_for(user),
        "essays": user.essays.defer("accepted")[:RECENT_ESSAYS],
        "learns": user.memberships.current().exists(),
    }
    return render(request, "writing/home.html", context)
