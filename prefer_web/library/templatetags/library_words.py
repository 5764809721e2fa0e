from collections.abc import Sequence
from datetime import datetime

from django import template

from prefer_web.library import wording

register = template.Library()
register.filter(wording.contents)
register.filter(wording.language_name)


@register.filter
def format_name(code: str) -> str:
    return str(wording.FORMATS.get(code, code))


@register.filter
def languages_of(codes: Sequence[str]) -> str:
    return ", ".join(map(wording.language_name, ["en", *codes]))


@register.filter
def as_time(text: str) -> datetime | None:
    return datetime.fromisoformat(text) if text else None
