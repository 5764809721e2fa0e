"""This process's client of the school's model server, if it has one."""

from functools import cache

from django.conf import settings

from paraphrase_engine.inference.chat_server import ChatServer

_client = cache(ChatServer)


def chat_server() -> ChatServer | None:
    if not settings.CHAT_URL:
        return None
    return _client(settings.CHAT_URL, settings.CHAT_MODEL, settings.CHAT_KEY, settings.CHAT_SECONDS)
