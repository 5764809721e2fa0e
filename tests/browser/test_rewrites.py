from datetime import timedelta

import pytest
from playwright.sync_api import expect

from prefer_web.writing.models import Essay
from tests.support.browser import PHONE
from tests.support.rewriting import SENTENCE

BEFORE, AFTER = "👍🏿 𠮷 came first. ", " That is all."
VERSION = "A large dog assists lots of children."
LOADING = 90_000


@pytest.fixture
def essay(sentences_worker, transactional_db, student, monkeypatch):
    # On a busy machine, the worker can take long to start.
    monkeypatch.setattr("prefer_web.rewrites.jobs.WORKER_SILENCE", timedelta(hours=1))
    return Essay.objects.create(owner=student, text=BEFORE + SENTENCE + AFTER)


def put_cursor(page, words):
    page.locator("#essay").evaluate(
        "(box, words) => { box.focus(); const at = box.value.indexOf(words); box.setSelectionRange(at, at) }",  # noqa: E501
        words,
    )


def rewrite(page):
    put_cursor(page, "The big")
    page.get_by_role("button", name="Rewrite this sentence").click()
    expect(page.locator("#rewrites li")).to_have_count(3, timeout=LOADING)


def test_apply_after_typing_elsewhere_then_undo_and_try_again(open_page, student, essay):
    page = open_page(student, essay.get_absolute_url())
    rewrite(page)
    expect(page.get_by_text("you still need to cite it")).to_be_visible()
    page.locator(".concept", has_text="assists").hover()
    expect(page.get_by_role("tooltip")).to_have_text("helps → assists")

    put_cursor(page, "👍🏿")
    page.keyboard.type("Hi. ")
    page.get_by_role("button", name=VERSION).click()
    expect(page.locator("#essay")).to_have_value(f"Hi. {BEFORE}{VERSION}{AFTER}")
    page.locator("#rewrites").get_by_role("button", name="Undo").click()
    expect(page.locator("#essay")).to_have_value(f"Hi. {BEFORE}{SENTENCE}{AFTER}")
    expect(page.get_by_role("button", name=VERSION)).to_be_visible()

    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#rewrites")).to_have_attribute("data-showing", "finished")
    expect(page.get_by_role("button", name=VERSION)).to_have_count(0)
    assert [job.applied_rank for job in essay.rewrites.all()] == [None, None]


def test_changing_the_sentence_closes_its_versions(open_page, student, essay):
    page = open_page(student, essay.get_absolute_url(), **PHONE)
    rewrite(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    put_cursor(page, "dog")
    page.keyboard.type("old ")
    expect(page.locator("#rewrites li")).to_have_count(0)
    page.keyboard.press("Control+Enter")
    expect(page.locator(".layer .rewriting")).to_have_text("The big old dog helps many children.")
