from collections import defaultdict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from paraphrase_engine.spreadsheets import write_csv
from prefer_web.accounts.access import gives_help, signed_in
from prefer_web.core.forms import checked
from prefer_web.core.paging import page_of
from prefer_web.writing import storage
from prefer_web.writing.forms import KeepForm
from prefer_web.writing.models import SavedPhrase
from prefer_web.writing.views.fragments import panel_fragment
from prefer_web.writing.views.lookups import own_offer

# Anki reads these as settings. It would make a card of an ordinary header row.
ANKI_SETTINGS = [["#separator:Comma"], ["#html:false"]]


@gives_help
def phrasebook(request: HttpRequest) -> HttpResponse:
    page = page_of(request, signed_in(request).phrasebook.all())
    return render(request, "writing/phrasebook.html", {"page": page})


@require_POST
@panel_fragment
def keep(request: HttpRequest, lookup_id: int, rank: int) -> HttpResponse:
    lookup, offer = own_offer(request, lookup_id, rank)
    sentence = "".join(lookup.sentence_with(offer)) if lookup.essay_id else ""
    details = {"sentence": sentence, **checked(KeepForm(request.POST))}
    saved = SavedPhrase(phrase=lookup.key, paraphrase=offer["text"], **details)
    storage.claim(lookup.user_id, storage.size_of(saved))
    # Saved again, it gains what is given now and keeps the rest.
    given = {name: value for name, value in details.items() if value}
    lookup.user.phrasebook.update_or_create(
        phrase=saved.phrase, paraphrase=saved.paraphrase, defaults=given
    )
    return render(request, "writing/kept.html")


@require_POST
def forget(request: HttpRequest, saved_id: int) -> HttpResponse:
    get_object_or_404(signed_in(request).phrasebook, pk=saved_id).delete()
    storage.freed(signed_in(request).pk)
    return redirect("writing:phrasebook")


@gives_help
def anki(request: HttpRequest) -> HttpResponse:
    """One card a phrase, because Anki keeps only one of the rows that share a front."""
    backs = defaultdict(list)
    for saved in signed_in(request).phrasebook.order_by("pk"):
        parts = (saved.paraphrase, saved.translation, saved.sentence)
        backs[saved.phrase].append(" — ".join(filter(None, parts)))
    cards = [[front, "\n".join(lines)] for front, lines in backs.items()]
    return HttpResponse(
        write_csv(ANKI_SETTINGS + cards),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="phrasebook.csv"'},
    )
