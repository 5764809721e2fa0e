from django import template

from prefer_web.writing.hand_ins import mistakes_mended

register = template.Library()
register.filter(mistakes_mended)
