from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from paraphrase_engine.errors import InputError
from prefer_web.accounts.access import signed_in
from prefer_web.accounts.models import User
from prefer_web.core.forms import checked
from prefer_web.core.highlights import cut
from prefer_web.core.refusals import refusal_shown
from prefer_web.studies.forms.scores import RatingForm
from prefer_web.studies.models import Answer, Rater, Study
from prefer_web.studies.scores import ratings
from prefer_web.studies.scores.blindness import reveal, reveal_refusal, score_refusal
from prefer_web.studies.scores.changes import Change, Words, common_ground, propose_changes, touches
from prefer_web.studies.scores.progress import answers_to_rate
from prefer_web.studies.views.access import own_seat, own_study
from prefer_web.studies.views.raters import panel_context


def raters(request: HttpRequest, slug: str) -> HttpResponse:
    study = own_study(request, slug)
    teacher = signed_in(request)
    hidden = reveal_refusal(study.panel, teacher)
    disputed = [] if hidden else ratings.disagreements(study)
    if disputed:
        reveal(study.panel, teacher)
    context = {
        "study": study,
        "page": Paginator(disputed, 25).get_page(request.GET.get("page")),
        "unsettled": sum(each.settled is None for each in disputed),
        "cannot_settle": score_refusal(study.panel, teacher, settles=True),
    }
    return render(request, "studies/raters.html", context | panel_context(study.panel, teacher))


def _seat(request: HttpRequest, slug: str) -> tuple[Study, Rater]:
    study = get_object_or_404(Study.objects.select_related("panel"), slug=slug)
    return study, own_seat(request, study.panel)


def _answer(study: Study, token: UUID) -> Answer:
    return get_object_or_404(answers_to_rate(study).select_related("paragraph__study"), token=token)


def next_answer(request: HttpRequest, slug: str) -> HttpResponse:
    study, rater = _seat(request, slug)
    if waiting := ratings.waiting_for(study, rater):
        return redirect("studies:rate_answer", slug, waiting[0])
    context = {"title": study, "ready": study.is_closed}
    if latest := rater.ratings.select_related("answer").last():
        context["previous"] = f"{latest.answer.token}/"
    return render(request, "studies/rated.html", context)


def rate(request: HttpRequest, slug: str, token: UUID) -> HttpResponse:
    study, rater = _seat(request, slug)
    answer = _answer(study, token)
    if refusal := score_refusal(study.panel, signed_in(request)):
        return render(request, "studies/rated.html", {"title": study, "refusal": refusal})
    if _stored(request, answer, rater):
        return redirect("studies:rate", slug)
    own = rater.ratings.filter(answer=answer).first()
    earlier = rater.ratings.filter(pk__lt=own.pk) if own else rater.ratings.all()
    context = {
        "study": study,
        "done": rater.ratings.count(),
        "total": answers_to_rate(study).count(),
        "previous": earlier.values_list("answer__token", flat=True).last(),
    }
    source = answer.paragraph.marked
    changes = own.changes if own else propose_changes(source.text, answer.text, source.spans)
    desk = _desk(answer, changes, own.score if own else None)
    return render(request, "studies/rate.html", context | desk)


def adjudicate(request: HttpRequest, slug: str, token: UUID) -> HttpResponse:
    study = own_study(request, slug)
    answer, teacher = _answer(study, token), signed_in(request)
    try:
        reveal(study.panel, teacher)
        if refusal := score_refusal(study.panel, teacher, settles=True):
            raise InputError(refusal)
    except InputError as refused:
        messages.error(request, str(refused))
        return redirect("studies:raters", slug)
    disputed = {each.token: each for each in ratings.disagreements(study)}
    if token not in disputed:
        raise Http404
    if _stored(request, answer, teacher):
        unsettled = (t for t, each in disputed.items() if each.settled is None and t != token)
        if following := next(unsettled, None):
            return redirect("studies:adjudicate", slug, following)
        return redirect("studies:raters", slug)
    source = answer.paragraph.text
    given = (
        answer.ratings.filter(rater__retired=False)
        .select_related("rater")
        .order_by("rater__number")
    )
    opinions = [
        (each, [(c.source.of(source), c.answer.of(answer.text), c.correct) for c in each.changes])
        for each in given
    ]
    scores = {each.score for each in given}
    context = {
        "study": study,
        "opinions": opinions,
        "unsettled": sum(each.settled is None for each in disputed.values()),
    }
    if settled := answer.ratings.filter(rater=None).first():
        desk = _desk(answer, settled.changes, settled.score)
    else:
        agreed = common_ground([each.changes for each in given])
        desk = _desk(answer, agreed, scores.pop() if len(scores) == 1 else None)
    return render(request, "studies/rate.html", context | desk)


def _stored(request: HttpRequest, answer: Answer, judge: Rater | User) -> bool:
    if request.method == "POST":
        with refusal_shown(request):
            ratings.rate(answer, judge, **checked(RatingForm(answer, request.POST)))
            return True
    return False


def _desk(answer: Answer, changes: list[Change], score: int | None) -> dict[str, Any]:
    """The two texts, word by word, and the changes to begin from."""
    source, form = answer.paragraph.marked, RatingForm(answer, None)

    def pieces(words: Words, targets: tuple = ()) -> list[tuple[str, int | None, bool]]:
        return [
            (
                text,
                index,
                index is not None and any(touches(words.spans[index], t) for t in targets),
            )
            for text, index in cut(words.text, words.spans)
        ]

    return {
        "source": pieces(form.source, source.spans),
        "answer": pieces(form.answer),
        "changes": form.runs_of(changes),
        "score": score,
        "rubric": form.levels,
    }
