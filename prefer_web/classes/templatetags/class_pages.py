from django import template

from prefer_web.classes import pages
from prefer_web.classes.models import Classroom

register = template.Library()


@register.simple_tag
def class_tabs(classroom: Classroom) -> list[pages.Tab]:
    return sorted((tab for tab in pages.tabs if tab.shown(classroom)), key=lambda tab: tab.position)


@register.simple_tag
def class_sections(place: str) -> list[str]:
    return pages.sections[place]
