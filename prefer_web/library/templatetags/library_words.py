from collections.abc import Sequence
from datetime import datetime

from django import template

from prefer_web.library import labels

register = template.Library()
register.filter(labels.contents)
register.filter(labels.language_name)


@register.filter
def format_name(code: str) -> str:
    return str(labels.FORMATS.get(code, code))


@register.filter
def languages_of(codes: Sequence[str]) -> str:
    return ", ".join(map(labels.language_name, ["en", *codes]))


@register.filter
def as_time(text: str) -> datetime | None:
    return datetime.fromisoformat(text) if text else None
