"""The parts that other apps' pages embed."""

from typing import Any

from django import template

from paraphrase_engine.coach.comparison import is_too_long
from paraphrase_engine.english.spans import WORD
from prefer_web.accounts.models import User
from prefer_web.coach import attempts, reviews
from prefer_web.coach.marks import Marks
from prefer_web.coach.models import Attempt
from prefer_web.coach.sources import Source
from prefer_web.writing.help import help_for
from prefer_web.writing.models import Essay

register = template.Library()


@register.inclusion_tag("coach/panel.html", takes_context=True)
def coach_panel(context: template.Context, essay: Essay) -> dict[str, Any]:
    """For the editor, whose text it checks."""
    if not (context.get("help") or help_for(essay.owner, essay)).coach:
        return {}
    newest = Attempt.objects.filter(exercise__essay=essay).select_related("exercise").last()
    return {"essay": essay} | (attempts.shown(newest) if newest else {})


@register.inclusion_tag("coach/review.html", takes_context=True)
def coach_review(
    context: template.Context, text: str, source: Source, writer: User
) -> dict[str, Any]:
    """It checks no right to read the text, and keeps nothing."""
    if any(is_too_long(each) or not WORD.search(each) for each in (text, source.text)):
        return {}
    viewer = context["request"].user
    return {
        "marks": Marks(source, text, reviews.first_report(source, text, writer)),
        "ticket": reviews.ticket_for(viewer, source, text),
        "is_own": viewer == writer,
    }
