from django import template

from prefer_web.classes.policy import rewriting_allowed

register = template.Library()
register.filter(rewriting_allowed)
