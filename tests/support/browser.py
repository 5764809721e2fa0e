"""Chromium, on a live server. A script error or a breach of the security policy fails the test."""

import threading
import time

import pytest
from django.conf import settings
from django.core.signals import request_finished, request_started
from django.dispatch import receiver
from django.test import Client
from playwright.sync_api import expect, sync_playwright

from benchmarks.chromium import launch_chromium

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

expect.set_options(timeout=20_000)


_serving = set()


@receiver([request_started, request_finished])
def _note_request(signal, **kwargs):
    note = _serving.add if signal is request_started else _serving.discard
    note(threading.current_thread())


def wait_for_last_requests():
    """On PostgreSQL, emptying the tables can deadlock with a request that is still being served."""
    calm = 0
    for _ in range(300):
        others = _serving.copy() - {threading.current_thread()}
        calm = 0 if any(thread.is_alive() for thread in others) else calm + 1
        if calm == 8:
            return
        time.sleep(0.05)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def open_page(browser, live_server):
    """open_page(user, path, **options): a page in a fresh browser profile, signed in as `user`."""
    contexts, faults = [], []

    def note_policy_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(user, path, **options):
        context = browser.new_context(base_url=live_server.url, **(DESKTOP | options))
        contexts.append(context)
        context.on("weberror", lambda fault: faults.append(str(fault.error)))
        context.on("console", note_policy_breach)
        if user:
            client = Client()
            client.force_login(user)
            name = settings.SESSION_COOKIE_NAME
            cookie = {"name": name, "value": client.cookies[name].value, "url": live_server.url}
            context.add_cookies([cookie])
        page = context.new_page()
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    wait_for_last_requests()
    assert faults == []
