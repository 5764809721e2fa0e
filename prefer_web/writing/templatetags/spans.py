import json

from django import template
from django.utils.html import format_html

register = template.Library()


@register.filter
def emphasise(text: str, span: dict[str, int]) -> str:
    start, end = span["start"], span["end"]
    return format_html("{}<strong>{}</strong>{}", text[:start], text[start:end], text[end:])


@register.filter
def as_json(value: object) -> str:
    """For an attribute, in which the template escapes it."""
    return json.dumps(value, ensure_ascii=False)
