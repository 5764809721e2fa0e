from django import template

from prefer_web.writing import mistakes

register = template.Library()
register.filter("mistake_kinds", mistakes.kinds_of)
register.filter("mistake_name", mistakes.name_of)
register.filter("mistake_names", mistakes.names_of)
register.filter("reasons", mistakes.reasons_html)
