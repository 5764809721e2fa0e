"""The coach's marks on a text that is kept elsewhere, such as a draft that was handed in."""

from dataclasses import astuple
from datetime import timedelta

from django.core import signing
from django.http import Http404

from paraphrase_engine.coach.report import Report
from prefer_web.accounts.models import User
from prefer_web.coach.models import Attempt
from prefer_web.coach.reports import quick_report
from prefer_web.coach.sources import Source

TICKET_LASTS = timedelta(hours=12)


def first_report(source: Source, text: str, writer: User) -> Report:
    """Whole, if the writer had the coach read this very text."""
    same = Attempt.objects.filter(exercise__owner=writer, text=text).select_related("exercise")
    attempt = same.last()
    if attempt and attempt.exercise.source == source:
        return attempt.report
    return quick_report(source, text)


def _signer(viewer: User) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"coach review {viewer.pk}")


def ticket_for(viewer: User, source: Source, text: str) -> str:
    """Lets one person ask for the rest of the report on a text that they were shown."""
    return _signer(viewer).sign_object([*astuple(source), text], compress=True)


def redeem(viewer: User, ticket: str) -> tuple[Source, str]:
    try:
        source, citation, protected, text = _signer(viewer).unsign_object(
            ticket, max_age=TICKET_LASTS
        )
    except signing.BadSignature:
        raise Http404 from None
    return Source(source, citation, tuple(protected)), text
