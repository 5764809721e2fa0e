from django import template

from prefer_web.studies.policy import rewriting_allowed

register = template.Library()
register.filter(rewriting_allowed)
