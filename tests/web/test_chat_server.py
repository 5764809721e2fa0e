import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured

from prefer_web.settings import chat_server as module
from prefer_web.writing.essays import create_sample_essay


def read_settings(monkeypatch, url, model="ours"):
    monkeypatch.setenv("PREFER_CHAT_URL", url)
    monkeypatch.setenv("PREFER_CHAT_MODEL", model)
    return runpy.run_path(module.__file__)


@pytest.mark.parametrize("path", ["", "/", "/v1", "/v1/", "/v1/chat/completions"])
def test_the_address_is_read_as_admins_copy_it(monkeypatch, path):
    found = read_settings(monkeypatch, f" http://127.0.0.1:8080{path}\n")
    assert found["CHAT_URL"] == "http://127.0.0.1:8080/v1"


@pytest.mark.parametrize(
    ("url", "model"),
    [
        ("127.0.0.1:8080", "ours"),
        ("http://127.0.0.1:port", "ours"),
        ("http://me:secret@127.0.0.1", "ours"),
        ("http://127.0.0.1", ""),
    ],
)
def test_a_wrong_setting_is_named(monkeypatch, url, model):
    with pytest.raises(ImproperlyConfigured, match="PREFER_CHAT_URL") as refusal:
        read_settings(monkeypatch, url, model)
    assert "secret" not in str(refusal.value)


def test_students_are_told_where_their_sentences_go(client, student, settings):
    client.force_login(student)
    editor = create_sample_essay(student).get_absolute_url()
    assert "sentences are sent" not in client.get(editor).text
    settings.CHAT_URL = "http://127.0.0.2:8080/v1"
    assert "sentences are sent to 127.0.0.2," in client.get(editor).text
