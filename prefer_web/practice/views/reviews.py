"""The five-minute review. Its start, and the last answer, are kept in the session."""

from dataclasses import asdict
from datetime import datetime
from math import ceil
from typing import Any

from django.core import signing
from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from prefer_web.accounts.access import gives_help, signed_in
from prefer_web.classes.policy import current_classes
from prefer_web.core.refusals import refusal_shown
from prefer_web.practice import cards
from prefer_web.practice.exercises import AnyEntry
from prefer_web.practice.forms import AnswerForm
from prefer_web.practice.gaps import GapFill
from prefer_web.practice.models import WordList
from prefer_web.practice.phrasebook import collect_corrections
from prefer_web.practice.views.checked import checked_entries
from prefer_web.runtime.workers import NoAnswer, TooManyRequests, fair_turn

_REVIEW, _LAST = "review", "last answer"


def _own_list(request: HttpRequest, list_id: int) -> WordList:
    classes = current_classes(signed_in(request))
    return get_object_or_404(WordList, pk=list_id, classroom__in=classes)


@gives_help
def home(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    collect_corrections(user)
    tried = (
        user.cards.filter(item__usable=True).values_list("item__word_list").annotate(Count("pk"))
    )
    lists = (
        WordList.objects.filter(classroom__in=current_classes(user))
        .annotate(size=Count("items", filter=Q(items__usable=True)))
        .select_related("classroom")
        .order_by("-pk")
    )
    counts = dict(tried)
    context = {
        "waiting": cards.waiting(user),
        "next_due": cards.next_due(user),
        "lists": [(each, counts.get(each.pk, 0)) for each in lists],
    }
    return render(request, "practice/home.html", context)


@gives_help
def word_list(request: HttpRequest, list_id: int) -> HttpResponse:
    chosen = _own_list(request, list_id)
    context = {"word_list": chosen} | checked_entries(request, list(chosen.items.all()))
    return render(request, "practice/word_list.html", context)


@require_POST
@gives_help
def start(request: HttpRequest, list_id: int | None = None) -> HttpResponse:
    chosen = list_id and _own_list(request, list_id).pk
    collect_corrections(signed_in(request))
    request.session[_REVIEW] = {"started": timezone.now().isoformat(), "list": chosen}
    return redirect("practice:review")


@gives_help
def review(request: HttpRequest) -> HttpResponse:
    if not (sitting := request.session.get(_REVIEW)):
        return redirect("practice:home")
    user, started = signed_in(request), datetime.fromisoformat(sitting["started"])
    left = (started + cards.REVIEW_LASTS - timezone.now()).total_seconds()
    try:
        with fair_turn(user.pk):
            entry = cards.next_entry(user, sitting["list"]) if left > 0 else None
    except cards.StillLooking:
        return render(request, "practice/pause.html", {"looking": True})
    except (NoAnswer, TooManyRequests):
        return render(request, "practice/pause.html", status=503)
    if entry is None:
        context = user.reviews.filter(reviewed_at__gte=started).aggregate(
            answers=Count("pk"), right_answers=Count("pk", filter=Q(right=True))
        )
        context |= {"waiting": cards.waiting(user), "next_due": cards.next_due(user)}
        return render(request, "practice/done.html", context)
    turn = cards.card_of(user, entry).values_list("answers", flat=True).first() or 0
    gap = GapFill.of(entry, turn)
    context = {
        "gap": gap,
        "entry": entry,
        "kind": cards.kind_of(entry),
        "form": AnswerForm(
            initial={"turn": turn, "gap": signing.dumps(asdict(gap), salt=_salt(entry))}
        ),
        "minutes": ceil(left / 60),
    }
    return render(request, "practice/card.html", context)


def _salt(entry: AnyEntry) -> str:
    return f"gap of {cards.kind_of(entry)} {entry.pk}"


@require_POST
@gives_help
def answer(request: HttpRequest, kind: str, entry_id: int) -> HttpResponse:
    user, form = signed_in(request), AnswerForm(request.POST)
    if (entries := cards.own_entries(user).get(kind)) is None:
        raise Http404
    entry = entries.filter(pk=entry_id).first()
    if entry is None or not form.is_valid():
        return redirect("practice:review")
    try:
        shown: dict[str, Any] = signing.loads(form.cleaned_data["gap"], salt=_salt(entry))
    except signing.BadSignature:
        return redirect("practice:review")
    typed = "" if "unknown" in request.POST else form.cleaned_data["answer"]
    rating = GapFill(**shown).rating(typed)
    with refusal_shown(request):
        if not cards.record_answer(user, entry, form.cleaned_data["turn"], rating):
            return redirect("practice:review")
        request.session[_LAST] = {"gap": shown, "typed": typed, "rating": rating.name}
        return redirect("practice:answered")
    return redirect("practice:home")


@gives_help
def answered(request: HttpRequest) -> HttpResponse:
    if not (last := request.session.get(_LAST)):
        return redirect("practice:review")
    return render(request, "practice/answered.html", last)
