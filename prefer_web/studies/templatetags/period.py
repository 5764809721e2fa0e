from django import template

from prefer_web.studies.treatment.period import arm_in, own_tool_in

register = template.Library()
register.filter(arm_in)
register.filter(own_tool_in)
