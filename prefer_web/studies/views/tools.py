"""An arm's tool: in a student's post-test, where each use is recorded, and in a preview."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from paraphrase_engine.english.spans import snap_to_words
from prefer_web.accounts.access import signed_in
from prefer_web.classes import policy
from prefer_web.core.forms import checked
from prefer_web.runtime.workers import ask
from prefer_web.studies import tasks
from prefer_web.studies.models import Attempt, Tool, ToolUse
from prefer_web.studies.treatment.tools import Meaning
from prefer_web.studies.views.access import own_attempt
from prefer_web.writing import tasks as writing_tasks
from prefer_web.writing.forms import AcceptForm, SearchForm, SelectionForm
from prefer_web.writing.lookups import Reply
from prefer_web.writing.views.fragments import panel_fragment


def ask_prefer(request: HttpRequest, pins: dict[str, Any], method: str) -> Reply:
    asked = checked(SelectionForm(request.POST))
    span = snap_to_words(asked["text"], asked["start"], asked["end"])
    answer = ask(tasks.suggest, pins, method, asked["text"], span.start, span.end)
    return Reply.read(asked["text"], answer)


def show_suggestions(request: HttpRequest, reply: Reply, url: str) -> HttpResponse:
    return render(request, "writing/answer.html", {"reply": reply, "url": url, "in_text": True})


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


def ask_thesaurus(request: HttpRequest, pins: dict[str, Any]) -> tuple[str, list[Meaning]]:
    phrase = checked(SearchForm(request.POST))["phrase"]
    return phrase, ask(tasks.synonyms, pins, phrase)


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
    reply = ask_prefer(request, attempt.phase.study.pins, attempt.phase.study.method)
    use = attempt.tool_uses.create(
        paragraph_id=answer.paragraph_id,
        phrase=reply.phrase,
        offers=[offer["text"] for offer in reply.offers],
    )
    return show_suggestions(request, reply, f"used/{use.pk}/")


def _own_use(request: HttpRequest, slug: str, kind: str, use_id: int) -> ToolUse:
    return get_object_or_404(_attempt_with(request, slug, kind, Tool.PREFER).tool_uses, pk=use_id)


@require_POST
def accept(request: HttpRequest, slug: str, kind: str, use_id: int) -> HttpResponse:
    use, form = _own_use(request, slug, kind, use_id), AcceptForm(request.POST)
    if not form.is_valid() or (form.cleaned_data["rank"] or 0) >= len(use.offers):
        raise Http404
    use.accepted_rank = form.cleaned_data["rank"]
    use.save(update_fields=["accepted_rank"])
    return HttpResponse(status=204)


@panel_fragment
def evidence(request: HttpRequest, slug: str, kind: str, use_id: int, rank: int) -> HttpResponse:
    use, language = _own_use(request, slug, kind, use_id), policy.first_language(signed_in(request))
    return show_evidence(
        request, use.attempt.phase.study.pins, use.phrase, use.offers, rank, language
    )


@require_POST
@panel_fragment
def thesaurus(request: HttpRequest, slug: str, kind: str) -> HttpResponse:
    attempt = _attempt_with(request, slug, kind, Tool.THESAURUS)
    phrase, meanings = ask_thesaurus(request, attempt.phase.study.pins)
    attempt.tool_uses.create(
        phrase=phrase, offers=[word for meaning in meanings for word in meaning["synonyms"]]
    )
    return render(request, "studies/synonyms.html", {"meanings": meanings})


def link(request: HttpRequest, slug: str, kind: str) -> HttpResponse:
    attempt = _attempt_with(request, slug, kind, Tool.LINK)
    attempt.tool_uses.create()
    return HttpResponseRedirect(attempt.phase.study.arms.get(participants=attempt.participant).link)
