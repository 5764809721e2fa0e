from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse

from prefer_web.runtime.workers import NoAnswer, TooManyRequests, ask, fair_turn
from prefer_web.writing.tasks import can_look_up

_ANYONE = 0


@login_not_required
def readyz(request: HttpRequest) -> HttpResponse:
    """200 once a real look-up has made the round trip through a worker."""
    try:
        with fair_turn(_ANYONE):
            ready = ask(can_look_up, timeout=3)
    except (NoAnswer, TooManyRequests):
        ready = False
    text, status = ("ready\n", 200) if ready else ("not ready\n", 503)
    return HttpResponse(text, status=status, content_type="text/plain")
