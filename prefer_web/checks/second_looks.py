"""The page's side of a second look: the backbone's correction of a look-up's selection."""

from django.utils import timezone

from paraphrase_engine.corrections.answers import Correction
from paraphrase_engine.english.spans import Span
from prefer_web.checks import lanes
from prefer_web.checks.models import SECOND_LOOK_LASTS, Pass, Readiness, SecondLook
from prefer_web.writing.lookups import neighbourhood
from prefer_web.writing.models import Lookup


class Unchecked(Exception):
    """The backbone is absent, or did not get to it in time."""


def watch(lookup: Lookup, text: str, selection: Span) -> list[Correction] | None:
    """Asks, the first time. None while it waits; then the correction, if there is one."""
    near, now = neighbourhood(text, selection), timezone.now()
    start, end = selection.start - near.start, selection.end - near.start
    asked = {"text": near.of(text), "start": start, "end": end}
    look, is_new = SecondLook.objects.get_or_create(lookup=lookup, defaults=asked)
    own = SecondLook.objects.filter(lookup__user=lookup.user_id)
    if is_new:
        own.filter(pk__lt=look.pk).delete()
    if look.found is not None:
        return [Correction.from_dict(each).moved(near.start) for each in look.found]
    own.filter(pk=look.pk).update(watched_at=now)
    # What the lane last found may be long out of date, so its worker gets one chance to say.
    unready = lanes.wake(Pass.FULL) != Readiness.READY and not is_new
    if unready or now - look.created_at > SECOND_LOOK_LASTS:
        raise Unchecked
    return None


def forget(lookup: Lookup) -> None:
    SecondLook.objects.filter(lookup=lookup).delete()


def was_offered(lookup: Lookup, found: list[Correction], text: str) -> bool:
    """Whether the look-up's first row is what the backbone found, or both have nothing."""
    shown = [
        (lookup.sentence[offer["start"] : offer["end"]], offer["replacement"])
        for offer in lookup.offers[:1]
        if "mistakes" in offer
    ]
    return shown == [(each.span.of(text), each.replacement) for each in found]
