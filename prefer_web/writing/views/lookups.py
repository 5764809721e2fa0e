from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from paraphrase_engine.corrections.answers import Correction
from paraphrase_engine.english.spans import Span, snap_to_words
from paraphrase_engine.phrases.answers import Level
from prefer_web.accounts.access import gives_help, signed_in
from prefer_web.accounts.models import User
from prefer_web.classes import policy
from prefer_web.classes.models import Checking
from prefer_web.core.forms import checked
from prefer_web.core.paging import page_of
from prefer_web.runtime.workers import ask
from prefer_web.writing import tasks
from prefer_web.writing.forms import SearchForm, SelectionForm, WhereToLookForm
from prefer_web.writing.help import Help, help_for
from prefer_web.writing.lookups import (
    Reply,
    add_offers,
    ask_about,
    ask_where_to_look,
    record_lookup,
    underlined_at,
)
from prefer_web.writing.models import Essay, Lookup, Offer
from prefer_web.writing.views.essays import own_essay
from prefer_web.writing.views.fragments import panel_fragment
from prefer_web.writing.views.word_search import word_search


def own_offer(request: HttpRequest, lookup_id: int, rank: int) -> tuple[Lookup, Offer]:
    lookup = get_object_or_404(signed_in(request).lookups, pk=lookup_id)
    if rank >= len(lookup.offers):
        raise Http404
    return lookup, lookup.offers[rank]


@require_POST
@panel_fragment
@gives_help
def look_up(request: HttpRequest, essay_id: int) -> HttpResponse:
    essay = own_essay(request, essay_id)
    asked = checked(SelectionForm(request.POST))
    return _answer(request, essay, asked["text"], asked["start"], asked["end"], asked["level"])


@gives_help
def search_page(request: HttpRequest) -> HttpResponse:
    language = policy.first_language(signed_in(request))
    return render(request, "writing/search.html", {"first_language": language})


@require_POST
@panel_fragment
@gives_help
def search(request: HttpRequest) -> HttpResponse:
    phrase = checked(SearchForm(request.POST))["phrase"]
    return _answer(request, None, phrase, 0, len(phrase), Level.ANY)


def _answer(
    request: HttpRequest, essay: Essay | None, text: str, start: int, end: int, level: Level
) -> HttpResponse:
    user = signed_in(request)
    allowed = help_for(user, essay).require("phrases")
    searched = partial(word_search, request, essay, allowed, text, Span(start, end))
    # For a marked mistake, "Which word goes here?" would give the answer away.
    checked_first = allowed.checking == Checking.MARKS and "gap" in request.POST
    if not checked_first and (found := searched()):
        return found
    settled = None
    if essay and (known := underlined_at(essay, text, snap_to_words(text, start, end))):
        settled = [known.correction]
        if known.ignored:
            allowed = replace(allowed, checking=Checking.OFF)
    reply = ask_for_reply(user, allowed, text, start, end, level, settled)
    if checked_first and not reply.correction and (found := searched()):
        return found
    lookup = record_lookup(user, essay, reply, answers=allowed.answers)
    return show_reply(request, allowed.checking, lookup, reply)


def ask_for_reply(
    user: User,
    allowed: Help,
    text: str,
    start: int,
    end: int,
    level: Level,
    settled: list[Correction] | None,
) -> Reply:
    """`settled` holds the backbone's correction, or is empty if the backbone found none."""
    selection = snap_to_words(text, start, end)
    checking, terms = allowed.checking, allowed.protected
    language, lists = policy.first_language(user), policy.listing_classes(user)

    def ask_worker(near: str, near_start: int, near_end: int) -> dict[str, Any]:
        shift = near_start - selection.start
        known = None if settled is None else [asdict(each.moved(shift)) for each in settled]
        wanted = (level, checking, terms, known, language, allowed.method, lists)
        return ask(tasks.suggest, near, near_start, near_end, *wanted)

    return ask_about(text, start, end, ask_worker)


def show_reply(
    request: HttpRequest, checking: Checking, lookup: Lookup, reply: Reply, *, late: bool = False
) -> HttpResponse:
    """A `late` reply follows another to the same look-up."""
    answers = checking == Checking.ANSWERS
    first_rank = add_offers(lookup, reply) if late and answers else 0
    context = {
        "late": late,
        "reply": reply,
        "url": reverse("writing:evidence", args=[lookup.pk, 0]).removesuffix("0/"),
        "source": lookup.pk,
        "in_text": bool(lookup.essay_id),
        "answers": answers,
        "language": policy.first_language(signed_in(request)),
        "correction_rank": first_rank,
        "ranks_from": first_rank + bool(reply.correction),
    }
    return render(request, "writing/answer.html", context)


@require_POST
@panel_fragment
@gives_help
def where_to_look(request: HttpRequest, essay_id: int) -> HttpResponse:
    help_for(signed_in(request), own_essay(request, essay_id)).require("phrases")
    asked = checked(WhereToLookForm(request.POST))
    marks = ask_where_to_look(asked["text"], asked["start"], partial(ask, tasks.where_to_look))
    return JsonResponse(marks)


@panel_fragment
@gives_help
def evidence(request: HttpRequest, lookup_id: int, rank: int) -> HttpResponse:
    lookup, offer = own_offer(request, lookup_id, rank)
    sentence = lookup.sentence_with(offer)
    context = _evidence(lookup, offer["text"], lookup.phrase, sentence[::2]) | {
        "sentence": sentence if lookup.essay_id else None,
        "keep_url": reverse("practice:keep", args=[lookup_id, rank]),
    }
    return render(request, "writing/evidence.html", context)


@panel_fragment
@gives_help
def own_evidence(request: HttpRequest, lookup_id: int) -> HttpResponse:
    lookup = get_object_or_404(signed_in(request).lookups, pk=lookup_id)
    # An offer lies on the words that were selected, which the sentence may have twice.
    near = lookup.offers[0]["start"] if lookup.offers else 0
    start = max(lookup.sentence.find(lookup.phrase, near), 0)
    sides = lookup.sentence[:start], lookup.sentence[start + len(lookup.phrase) :]
    return render(request, "writing/evidence.html", _evidence(lookup, lookup.phrase, "", sides))


def _evidence(lookup: Lookup, words: str, original: str, sides: Sequence[str]) -> dict[str, Any]:
    help_for(lookup.user, lookup.essay).require("phrases")
    language = policy.first_language(lookup.user)
    others = [offer["text"] for offer in lookup.last_offers if "mistakes" not in offer]
    found = ask(tasks.evidence, words, original, language, None, sides, others)
    return {"evidence": found, "offer": {"text": words}, "language": language, "glanced": True}


@gives_help
def history(request: HttpRequest) -> HttpResponse:
    lookups = (
        signed_in(request).lookups.select_related("essay").defer("essay__text", "essay__accepted")
    )
    if only_used := "used" in request.GET:
        lookups = lookups.exclude(accepted_rank=None)
    context = {"page": page_of(request, lookups), "only_used": only_used}
    return render(request, "writing/history.html", context)
