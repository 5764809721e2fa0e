from urllib.parse import urlsplit

from django import template
from django.conf import settings

register = template.Library()


@register.inclusion_tag("library/chat_server_notice.html")
def chat_server_notice() -> dict[str, str | None]:
    return {"host": urlsplit(settings.CHAT_URL).hostname}
