from collections.abc import Sequence
from datetime import datetime

from django import template
from django.conf.locale import LANG_INFO
from django.utils.html import format_html
from django.utils.translation import get_language_info

from prefer_web.library import labels
from prefer_web.library.access import current_library

register = template.Library()
register.filter(labels.contents)
register.filter(labels.language_name)
register.filter(labels.why_no_english)


@register.filter
def format_name(code: str) -> str:
    return str(labels.FORMATS.get(code, code))


@register.filter
def register_name(code: str) -> str:
    return str(labels.REGISTERS[code])


@register.filter
def languages_of(codes: Sequence[str]) -> str:
    return ", ".join(map(labels.language_name, ["en", *codes]))


@register.simple_tag
def written_in(language: str) -> str:
    """The attributes of an element whose text is in that language."""
    right_to_left = language in LANG_INFO and get_language_info(language)["bidi"]
    return format_html('lang="{}" dir="{}"', language, "rtl" if right_to_left else "auto")


@register.filter
def has_dictionary(language: str) -> bool:
    return current_library().has_dictionary(language)


@register.filter
def as_time(text: str) -> datetime | None:
    return datetime.fromisoformat(text) if text else None
