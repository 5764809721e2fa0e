"""An arm's tool: in a student's post-test, where each use is recorded, and in a preview."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from prefer_web.accounts.access import signed_in
from prefer_web.classes import policy
from prefer_web.core.forms import checked
from prefer_web.runtime.workers import NoAnswer, ask
from prefer_web.studies import tasks
from prefer_web.studies.models import Attempt, Tool
from prefer_web.studies.treatment.fingerprints import note
from prefer_web.studies.treatment.reports import Report
from prefer_web.studies.treatment.suggestions import ModelsNotReady
from prefer_web.studies.treatment.thesaurus import Meaning
from prefer_web.studies.views.access import own_attempt
from prefer_web.writing import tasks as writing_tasks
from prefer_web.writing.forms import SearchForm, SelectionForm
from prefer_web.writing.lookups import Reply, ask_about
from prefer_web.writing.views.fragments import panel_fragment


def ask_prefer(
    request: HttpRequest, pins: dict[str, Any], method: str
) -> tuple[Reply, Report | None]:
    asked = checked(SelectionForm(request.POST))
    answer: dict[str, Any] = {}

    def ask_worker(text: str, start: int, end: int) -> dict[str, Any]:
        answer.update(ask(tasks.suggest, pins, method, text, start, end))
        return answer

    reply = ask_about(asked["text"], asked["start"], asked["end"], ask_worker)
    return reply, answer.get("report")


def show_suggestions(request: HttpRequest, reply: Reply, url: str, *, source: int) -> HttpResponse:
    context = {"reply": reply, "url": url, "source": source, "in_text": True}
    return render(request, "writing/answer.html", context)


def show_evidence(
    request: HttpRequest,
    pins: dict[str, Any],
    phrase: str,
    offers: list[str],
    rank: int,
    language: str,
) -> HttpResponse:
    if rank >= len(offers):
        raise Http404
    found = ask(writing_tasks.evidence, offers[rank], phrase, language, pins["versions"])
    context = {"evidence": found, "offer": {"text": offers[rank]}, "language": language}
    return render(request, "writing/evidence.html", context)


def ask_thesaurus(
    request: HttpRequest, pins: dict[str, Any]
) -> tuple[str, list[Meaning], Report | None]:
    phrase = checked(SearchForm(request.POST))["phrase"]
    answer = ask(tasks.synonyms, pins, phrase)
    # A worker that is not upgraded yet sends the bare list.
    if isinstance(answer, list):
        return phrase, answer, None
    return phrase, answer["meanings"], answer["report"]


@contextmanager
def _failure_counted(attempt: Attempt) -> Iterator[None]:
    try:
        yield
    except (NoAnswer, ModelsNotReady):
        Attempt.objects.filter(pk=attempt.pk).count_a_failure()
        raise


def _attempt_with(request: HttpRequest, slug: str, kind: str, tool: Tool) -> Attempt:
    attempt = own_attempt(request, slug, kind)
    if attempt.tool != tool or not attempt.is_running:
        raise PermissionDenied(_("This help is not part of your test."))
    return attempt


@require_POST
@panel_fragment
def look_up(request: HttpRequest, slug: str, kind: str, number: int) -> HttpResponse:
    attempt = _attempt_with(request, slug, kind, Tool.PREFER)
    answer = get_object_or_404(attempt.answers, paragraph__number=number)
    study = attempt.phase.study
    method = study.arms.get(participants=attempt.participant).ranking_method
    with _failure_counted(attempt):
        reply, report = ask_prefer(request, study.pins, method)
    use = attempt.tool_uses.create(
        paragraph_id=answer.paragraph_id,
        phrase=reply.phrase,
        offers=[offer["text"] for offer in reply.offers],
        fingerprint=note(study, Tool.PREFER, report),
    )
    return show_suggestions(request, reply, f"used/{use.pk}/", source=use.pk)


@panel_fragment
def evidence(request: HttpRequest, slug: str, kind: str, use_id: int, rank: int) -> HttpResponse:
    attempt = _attempt_with(request, slug, kind, Tool.PREFER)
    use = get_object_or_404(attempt.tool_uses, pk=use_id)
    language = policy.first_language(signed_in(request))
    return show_evidence(request, attempt.phase.study.pins, use.phrase, use.offers, rank, language)


@require_POST
@panel_fragment
def thesaurus(request: HttpRequest, slug: str, kind: str) -> HttpResponse:
    attempt = _attempt_with(request, slug, kind, Tool.THESAURUS)
    with _failure_counted(attempt):
        phrase, meanings, report = ask_thesaurus(request, attempt.phase.study.pins)
    attempt.tool_uses.create(
        phrase=phrase,
        offers=[word for meaning in meanings for word in meaning["synonyms"]],
        fingerprint=note(attempt.phase.study, Tool.THESAURUS, report),
    )
    return render(request, "studies/synonyms.html", {"meanings": meanings})


def link(request: HttpRequest, slug: str, kind: str) -> HttpResponse:
    attempt = _attempt_with(request, slug, kind, Tool.LINK)
    attempt.tool_uses.create()
    return HttpResponseRedirect(attempt.phase.study.arms.get(participants=attempt.participant).link)
