"""Which word goes here? A look-up whose selection is a query, or stands for a gap."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from paraphrase_engine.english.spans import Span
from paraphrase_engine.word_choice.queries import is_query
from prefer_web.accounts.access import signed_in
from prefer_web.classes.models import Checking
from prefer_web.library.tasks import search_words
from prefer_web.runtime.workers import ask
from prefer_web.writing.help import Help
from prefer_web.writing.lookups import Reply, record_lookup
from prefer_web.writing.models import Essay

# In characters, on each side of the selection.
_SENT_TO_THE_WORKER = 400


def word_search(
    request: HttpRequest, essay: Essay | None, allowed: Help, text: str, span: Span
) -> HttpResponse | None:
    """None for an ordinary look-up."""
    as_gap = "gap" in request.POST
    # An assignment that sets a method is there to try that method alone.
    if allowed.method or not (as_gap or is_query(span.of(text))):
        return None
    offset = max(0, span.start - _SENT_TO_THE_WORKER)
    near = text[offset : span.end + _SENT_TO_THE_WORKER]
    # Where a class shows marks only, the sentence must not give a correction away.
    ranked = allowed.checking != Checking.MARKS
    found = ask(search_words, near, span.start - offset, span.end - offset, as_gap, ranked)
    answer = {"suggestions": [row["edit"] for row in found["rows"]], "nearby": None}
    reply = Reply.read(text, found | answer | {"library_only": False}, offset)
    counted = any(row["sentences"] for row in found["rows"])
    context = {
        "reply": reply,
        "rows": list(zip(found["rows"], reply.offers, strict=True)),
        "counted": counted,
        "most": max((row["sentences"] for row in found["rows"]), default=0),
        "ranked_by_sentence": found["ranked_by_sentence"],
        # Accepted help names its look-up.
        "source": essay
        and counted
        and record_lookup(signed_in(request), essay, reply, answers=True).pk,
    }
    return render(request, "writing/word_search.html", context)
