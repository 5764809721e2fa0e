from decimal import Decimal

from django import template

register = template.Library()


@register.filter
def points(value: Decimal | float | str | None) -> str:
    """As a teacher writes them: 7, 7.5 or 7.25."""
    return "" if value is None or value == "" else f"{float(value):g}"
