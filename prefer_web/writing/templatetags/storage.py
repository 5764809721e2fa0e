from django import template

from prefer_web.accounts.models import User
from prefer_web.writing import storage

register = template.Library()


@register.filter
def storage_level(user: User) -> str:
    return storage.level(user.pk)
