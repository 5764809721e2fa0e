from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_GET, require_POST

from paraphrase_engine.english.spans import snap_to_words
from paraphrase_engine.errors import InputError
from prefer_web.accounts.access import gives_help, signed_in
from prefer_web.checks import essays, second_looks
from prefer_web.checks.essays import Progress
from prefer_web.checks.forms import IgnoreForm, TextForm, WatchForm
from prefer_web.checks.marks import marks_of
from prefer_web.checks.models import CheckJob, Ignored, Pass, Sentence
from prefer_web.classes.models import Checking
from prefer_web.core.forms import checked
from prefer_web.writing import storage
from prefer_web.writing.forms import SelectionForm
from prefer_web.writing.help import help_for
from prefer_web.writing.models import Essay
from prefer_web.writing.views.essays import own_essay
from prefer_web.writing.views.fragments import panel_fragment
from prefer_web.writing.views.lookups import ask_for_reply, show_reply

# Milliseconds until the page asks again, for each check that is under way, and at most.
PAUSE, LONGEST_PAUSE = 200, 4000


def _of_an_essay(view: Callable[[HttpRequest, Essay, Checking], HttpResponse]) -> Callable:
    @wraps(view)
    def answering(request: HttpRequest, essay_id: int) -> HttpResponse:
        essay = own_essay(request, essay_id)
        allowed = help_for(signed_in(request), essay)
        if refusal := allowed.refusal("corrections"):
            return JsonResponse({"message": refusal}, status=403)
        try:
            return view(request, essay, allowed.checking)
        except InputError as mistake:
            return JsonResponse({"message": str(mistake)}, status=400)

    return answering


def _pause(progress: Progress) -> int | None:
    if progress in (Progress.DONE, Progress.PARTLY):
        return None
    if progress not in (Progress.READING, Progress.REREADING):
        return LONGEST_PAUSE
    # A class's pages must not crowd out the workers that they wait for.
    under_way = Sentence.objects.due(Pass.FULL).watched().values("job").distinct().count()
    slowly = 1 if progress == Progress.READING else 3
    return min(PAUSE * slowly * max(1, under_way), LONGEST_PAUSE)


def _news(job: CheckJob, since: int, checking: Checking) -> dict[str, Any]:
    # In this order, so that a check is never said to be done before its last result is sent.
    progress = essays.watch(job)
    fresh = list(job.sentences.filter(revision__gt=since))
    answers = checking == Checking.ANSWERS
    return {
        "draft": job.draft,
        "revision": max((each.revision for each in fresh), default=since),
        "checking": checking,
        "progress": progress,
        "pause": _pause(progress),
        "results": [
            {"key": s.key, "full": s.full is not None, "marks": marks_of(s, answers=answers)}
            for s in fresh
        ],
    }


@require_POST
@_of_an_essay
def submit(request: HttpRequest, essay: Essay, checking: Checking) -> HttpResponse:
    job, keyed = essays.submit(essay, checked(TextForm(request.POST))["text"])
    sentences = [{"start": span.start, "end": span.end, "key": key} for span, key in keyed]
    ignored = list(essay.ignored.values_list("place", flat=True))
    return JsonResponse({"sentences": sentences, "ignored": ignored} | _news(job, 0, checking))


@require_GET
@_of_an_essay
def watch(request: HttpRequest, essay: Essay, checking: Checking) -> HttpResponse:
    """A GET, since a page that asks by itself must not keep its sign-in alive."""
    asked = checked(WatchForm(request.GET))
    job = CheckJob.objects.filter(essay=essay, draft=asked["draft"]).first()
    if job is None:
        return JsonResponse({"outdated": True})
    return JsonResponse(_news(job, asked["revision"], checking))


@require_POST
@_of_an_essay
def ignore(request: HttpRequest, essay: Essay, checking: Checking) -> HttpResponse:
    ignored = Ignored(essay=essay, **checked(IgnoreForm(request.POST)))
    storage.claim(essay.owner_id, storage.size_of(ignored))
    Ignored.objects.bulk_create([ignored], ignore_conflicts=True)
    return JsonResponse({})


@require_POST
@_of_an_essay
def forget_ignored(request: HttpRequest, essay: Essay, checking: Checking) -> HttpResponse:
    essay.ignored.all().delete()
    storage.freed(essay.owner_id)
    return JsonResponse({})


@require_POST
@panel_fragment
@gives_help
def second_look(request: HttpRequest, lookup_id: int) -> HttpResponse:
    """202 while the page should ask again, then the new answer, or 204 if the first one stands."""
    user = signed_in(request)
    lookup = get_object_or_404(user.lookups, pk=lookup_id)
    allowed = help_for(user, lookup.essay).require("phrases")
    asked = checked(SelectionForm(request.POST))
    text, start, end = asked["text"], asked["start"], asked["end"]
    try:
        if not allowed.corrections:
            raise second_looks.Unchecked
        found = second_looks.watch(lookup, text, snap_to_words(text, start, end))
    except second_looks.Unchecked:
        second_looks.forget(lookup)
        return HttpResponse(status=204, headers={"Prefer-Unchecked": "true"})
    if found is None:
        return HttpResponse(status=202)
    second_looks.forget(lookup)
    if second_looks.was_offered(lookup, found, text):
        return HttpResponse(status=204)
    reply = ask_for_reply(user, allowed, text, start, end, asked["level"], found)
    return show_reply(request, allowed.checking, lookup, reply, late=True)
