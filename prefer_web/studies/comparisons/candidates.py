"""Collecting each method's best suggestions for a list of phrases, to be scored blind."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from paraphrase_engine.english.spans import phrase_key
from paraphrase_engine.errors import InputError
from paraphrase_engine.phrases.answers import Method
from prefer_web.accounts.models import User
from prefer_web.studies.models import Candidate, Comparison, ComparisonPhrase, Panel, Rater
from prefer_web.studies.randomisation import shuffled
from prefer_web.studies.targets import Marked
from prefer_web.studies.treatment.suggestions import ready_suggester

TOP = 5
CORRECT = 2
STALLED_AFTER = timedelta(minutes=1)


@transaction.atomic
def create_comparison(
    owner: User, *, title: str, methods: list[str], phrases: Sequence[Marked], pins: dict[str, Any]
) -> Comparison:
    comparison = Comparison.objects.create(
        panel=Panel.objects.create(owner=owner),
        title=title,
        methods=methods,
        pins=pins,
        worked_at=timezone.now(),
    )
    ComparisonPhrase.objects.bulk_create(
        ComparisonPhrase(comparison=comparison, text=each.text, start=span.start, end=span.end)
        for each in phrases
        for span in each.spans
    )
    return comparison


def fetch_next_phrase(comparison_id: int) -> bool:
    """Returns whether there may be more to do. Running it twice at once does no harm."""
    unfinished = Comparison.objects.filter(pk=comparison_id, ready=False, failure="")
    unfinished.update(worked_at=timezone.now())
    comparison = unfinished.first()
    phrase = comparison.phrases.filter(fetched=False).first() if comparison else None
    if comparison is None or phrase is None:
        unfinished.update(ready=True)
        return False
    try:
        candidates = _candidates(comparison, phrase)
    except InputError as obstacle:
        unfinished.update(failure=f"{phrase}: {obstacle}")
        return False
    except Exception:
        unfinished.update(failure=_("The worker failed on “%s”.") % phrase)
        raise
    with transaction.atomic():
        if comparison.phrases.filter(pk=phrase.pk, fetched=False).update(fetched=True):
            Candidate.objects.bulk_create(candidates)
    return True


def _candidates(comparison: Comparison, phrase: ComparisonPhrase) -> list[Candidate]:
    ranks: dict[str, dict[str, int]] = defaultdict(dict)
    texts = {}
    for method in comparison.methods:
        suggester = ready_suggester(comparison.pins, method)
        answer = suggester.suggest(phrase.text, phrase.start, phrase.end, method=Method(method))
        for rank, suggestion in enumerate(answer.suggestions[:TOP], start=1):
            span = suggestion.span
            edited = phrase.text[: span.start] + suggestion.replacement + phrase.text[span.end :]
            key = phrase_key(edited)
            texts[key] = suggestion.replacement
            if span != answer.selection:
                texts[key] += f" (← {span.of(phrase.text)})"
            ranks[key].setdefault(method, rank)
    # Stored shuffled, so that not even a row number hints at a method or a rank.
    keys = shuffled(texts, comparison.panel.seed)
    return [Candidate(phrase=phrase, text=texts[key], ranks=ranks[key]) for key in keys]


def stalled_comparisons() -> list[int]:
    waiting = Comparison.objects.filter(ready=False, failure="")
    stalled = waiting.filter(worked_at__lt=timezone.now() - STALLED_AFTER)
    return list(stalled.values_list("pk", flat=True))


def phrases_to_score(comparison: Comparison) -> QuerySet[ComparisonPhrase]:
    phrases = comparison.phrases.filter(candidates__isnull=False).distinct()
    return phrases if comparison.ready else phrases.none()


def waiting_for(comparison: Comparison, rater: Rater) -> list[int]:
    phrases = phrases_to_score(comparison).exclude(candidates__verdicts__rater=rater)
    return shuffled(phrases.values_list("pk", flat=True), comparison.panel.seed, rater.number)
