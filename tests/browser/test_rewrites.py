import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from prefer_web.rewrites.models import RewriteJob
from prefer_web.writing.models import Essay
from tests.support.browser import PHONE
from tests.support.editor import Editor
from tests.support.rewriting import SENTENCE

BEFORE, AFTER = "👍🏿 𠮷 came first. ", " That is all."
VERSION = "A large dog assists lots of children."
LOADING = 90_000
WATCH = re.compile(r"/rewrites/\d+/$")
READY = {"text": "Books aid us.", "pieces": [{"text": "Books aid us."}]}


@pytest.fixture
def essay(sentences_worker, transactional_db, student, monkeypatch):
    # On a busy machine, the worker can take long to start.
    monkeypatch.setattr("prefer_web.rewrites.jobs.WORKER_SILENCE", timedelta(hours=1))
    return Essay.objects.create(owner=student, text=BEFORE + SENTENCE + AFTER)


@pytest.fixture
def unanswered(open_editor, monkeypatch):
    """An editor whose rewrites reach no worker."""
    monkeypatch.setattr("prefer_web.rewrites.tasks.rewrite.apply_async", lambda *_, **__: None)
    return open_editor


def put_cursor(page, words):
    Editor(page, None).put_cursor(words)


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
    assert Editor(page, essay).helped() == []
    assert [job.applied_rank for job in essay.rewrites.all()] == [None, None]


def test_a_style_is_chosen_by_keyboard_and_asks_again_for_the_same_sentence(unanswered):
    editor = unanswered("One is here. Reading helps.")
    editor.put_cursor("Reading")
    ready_made(editor)
    editor.put_cursor("One")
    editor.page.get_by_role("radio", name="Same level").focus()
    editor.page.keyboard.press("ArrowRight")
    expect(editor.page.get_by_role("radio", name="Academic")).to_be_focused()
    expect(editor.page.locator("#rewrites li")).to_have_count(0)
    editor.wait_until(lambda: RewriteJob.objects.count() == 2)
    asked = RewriteJob.objects.values_list("sentence", "style").latest("pk")
    assert asked == ("Reading helps.", "academic")


def test_changing_the_sentence_closes_its_versions(open_page, student, essay):
    page = open_page(student, essay.get_absolute_url(), **PHONE)
    rewrite(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    put_cursor(page, "dog")
    page.keyboard.type("old ")
    expect(page.locator("#rewrites li")).to_have_count(0)
    page.keyboard.press("Control+Enter")
    expect(page.locator(".layer .rewriting")).to_have_text("The big old dog helps many children.")


def ready_made(editor):
    """Asks for a rewrite at the cursor, and answers in the worker's place."""
    held = editor.hold(WATCH)
    editor.page.keyboard.press("Control+Enter")
    editor.wait_until(lambda: held)
    RewriteJob.objects.update(state="done", message="", versions=[READY] * 3)
    held[0].continue_()
    expect(editor.page.locator("#rewrites li")).to_have_count(3)
    return editor.page.get_by_role("button", name=READY["text"]).first


@pytest.mark.parametrize(
    ("text", "where", "typed", "result"),
    [
        ("Reading helps the student", "Control+End", "s learn new words.", None),
        ("Reading helps the student", "Control+End", " a lot", None),
        ("Reading helps the student.", "Control+Home", "Some say that ", None),
        ("It costs 3.", "Control+End", "50 euros.", None),
        ("Smith reads a lot.", "Control+Home", "Dr. ", None),
        ("Reading helps the student.", "Control+End", " It is fun.", "Books aid us. It is fun."),
        ("Reading helps the student.", "Control+Home", "It is fun. ", "It is fun. Books aid us."),
        ("Reading helps the student", "Control+End", "\n\nNext", "Books aid us.\n\nNext"),
    ],
)
def test_a_sentence_that_has_grown_cannot_be_replaced(unanswered, text, where, typed, result):
    editor = unanswered(text)
    editor.text.press("Control+End")
    use = ready_made(editor).element_handle()
    editor.text.press(where)
    editor.page.keyboard.type(typed)
    written = editor.text.input_value()
    # At once, before the page has had a pause in which to notice.
    use.evaluate("button => button.click()")
    showing = "applied" if result else "idle"
    expect(editor.page.locator("#rewrites")).to_have_attribute("data-showing", showing)
    expect(editor.text).to_have_value(result or written)


def test_a_rewrite_used_late_and_then_edited_is_marked_in_the_hand_in(unanswered, classroom):
    editor = unanswered("One. Reading helps. Two.")
    editor.put_cursor("Reading")
    use = ready_made(editor)
    RewriteJob.objects.all().delete()
    use.click()
    editor.page.keyboard.press("Control+z")
    editor.page.keyboard.press("Control+Shift+z")
    editor.put_cursor("us.")
    editor.page.keyboard.type("all of ")
    editor.page.get_by_role("link", name="Hand in").click()
    editor.page.get_by_role("button", name="Hand in").click()
    expect(editor.page.locator("mark")).to_have_text(["Books aid", "us"])
    expect(editor.page.get_by_role("row", name="Reading helps.")).to_contain_text("Books aid us.")


def test_failed_polls_do_not_end_a_rewrite(open_page, student, essay):
    page = open_page(student, essay.get_absolute_url())
    page.route(WATCH, lambda route: route.abort(), times=1)
    page.route(WATCH, lambda route: route.fulfill(status=502, body="Bad"), times=1)
    rewrite(page)
    page.get_by_role("button", name=VERSION).click()
    assert Editor(page, essay).helped() == [(SENTENCE, VERSION)]
    assert essay.rewrites.get().applied_rank is not None


def test_on_a_phone_nothing_covers_what_it_is_about(unanswered):
    editor = unanswered("One line.\n" * 14 + "It is big and it helps the student a lot.", **PHONE)
    page = editor.page
    editor.put_cursor("It is big")
    ready_made(editor)
    sentence = page.locator(".layer .rewriting").bounding_box()
    toolbar = page.locator(".toolbar").bounding_box()
    assert toolbar["y"] + toolbar["height"] <= sentence["y"]
    assert sentence["y"] + sentence["height"] <= page.locator("#rewrites").bounding_box()["y"]
    # A tap fails if anything lies over its target.
    editor.select("big")
    editor.offers.first.tap()
    expect(editor.panel).to_contain_text("Changed to")
    page.get_by_role("button", name="Rewrite this sentence").tap(trial=True)
    editor.panel.get_by_role("button", name="Undo").tap(trial=True)
