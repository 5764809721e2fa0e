from django import template

from prefer_web.studies.analysis import figures

register = template.Library()
register.filter(figures.number)
register.filter(figures.signed)
register.filter(figures.interval)
register.filter(figures.with_interval)
register.filter(figures.p_value)
register.filter(figures.p_statement)
