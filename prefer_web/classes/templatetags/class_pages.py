from django import template

from prefer_web.classes import pages

register = template.Library()


@register.simple_tag
def class_tabs() -> list[pages.Tab]:
    return sorted(pages.tabs, key=lambda tab: tab.position)


@register.simple_tag
def class_sections(place: str) -> list[str]:
    return pages.sections[place]
