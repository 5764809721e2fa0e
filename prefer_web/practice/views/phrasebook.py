from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from paraphrase_engine.english.spans import phrase_key
from prefer_web.accounts.access import gives_help, signed_in
from prefer_web.core.forms import checked
from prefer_web.core.paging import page_of
from prefer_web.practice import phrasebook
from prefer_web.practice.anki import anki_file
from prefer_web.practice.exercises import Exercises
from prefer_web.practice.forms import EntryForm, KeepForm
from prefer_web.practice.models import Origin, SavedPhrase
from prefer_web.practice.views.checked import checked_entries
from prefer_web.runtime.workers import NoAnswer, TooManyRequests, fair_turn
from prefer_web.writing import storage
from prefer_web.writing.views.fragments import panel_fragment
from prefer_web.writing.views.lookups import own_offer

ANKI_PATIENCE_SECONDS = 20


@gives_help
def entries(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    phrasebook.collect_corrections(user)
    page = page_of(request, user.phrasebook.all())
    context = {"page": page} | checked_entries(request, list(page))
    return render(request, "practice/phrasebook.html", context)


@require_POST
@panel_fragment
def keep(request: HttpRequest, lookup_id: int, rank: int) -> HttpResponse:
    lookup, offer = own_offer(request, lookup_id, rank)
    phrasebook.keep(lookup, offer, checked(KeepForm(request.POST))["translation"])
    return render(request, "practice/kept.html")


@gives_help
def add(request: HttpRequest) -> HttpResponse:
    return _edit(request, SavedPhrase(user=signed_in(request), origin=Origin.OWN))


@gives_help
def edit(request: HttpRequest, saved_id: int) -> HttpResponse:
    return _edit(request, get_object_or_404(signed_in(request).phrasebook, pk=saved_id))


def _edit(request: HttpRequest, saved: SavedPhrase) -> HttpResponse:
    size, words = storage.size_of(saved) if saved.pk else 0, phrase_key(saved.words)
    sentence = saved.sentence
    form = EntryForm(request.POST if request.method == "POST" else None, instance=saved)
    if form.is_valid():
        # Also if only its spaces were tidied, which moves the corrections' places.
        if saved.sentence != sentence:
            saved.unread, saved.corrections = True, None
        try:
            phrasebook.store(saved, size)
        except storage.StorageFull as refusal:
            form.add_error(None, str(refusal))
        else:
            if size and phrase_key(saved.words) != words:
                saved.cards.all().delete()
            messages.success(request, _("Saved in your phrasebook"))
            return redirect("practice:phrasebook")
    return render(request, "practice/entry.html", {"form": form})


@require_POST
def forget(request: HttpRequest, saved_id: int) -> HttpResponse:
    get_object_or_404(signed_in(request).phrasebook, pk=saved_id).delete()
    storage.freed(signed_in(request).pk)
    return redirect("practice:phrasebook")


@gives_help
def anki(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    phrasebook.collect_corrections(user)
    saved = list(user.phrasebook.order_by("pk"))
    try:
        with fair_turn(user.pk):
            is_ready = Exercises(user).prepare(saved, ANKI_PATIENCE_SECONDS)
    except (NoAnswer, TooManyRequests):
        is_ready = False
    if not is_ready:
        messages.warning(
            request, _("Prefer has not checked all your entries yet. Please download again.")
        )
        return redirect("practice:phrasebook")
    return HttpResponse(
        anki_file(saved),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="phrasebook.csv"'},
    )
