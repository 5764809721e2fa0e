import re
from datetime import timedelta

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from prefer_web.checks.models import Sentence
from prefer_web.classes.models import Checking
from prefer_web.studies.models import Tool
from tests.browser.test_accessibility import faults
from tests.support.browser import PHONE
from tests.support.corrections import MISTAKEN
from tests.support.editor import Editor
from tests.support.studies import start_post_test

TEXT = f"👍🏿 𠮷\n\n{MISTAKEN} We discuss about the problem."
ALL = ["help", "childrens", "discuss about"]
LOADING = 90_000
SECOND_LOOK = re.compile(r"/checks/look-ups/")


class Checked(Editor):
    def __init__(self, page, essay):
        super().__init__(page, essay)
        self.card = page.get_by_role("region", name="Likely mistake")
        self.box = page.get_by_role("region", name="Check my writing")
        self.underlines = page.locator(".layer .mistake")
        self.first_row = self.panel.locator(".first-row")

    def check(self, until="Finished"):
        self.box.get_by_role("button", name="Check my writing").click()
        expect(self.box.get_by_text(until).filter(visible=True)).to_be_visible(timeout=LOADING)
        return self

    def button(self, name):
        return self.card.get_by_role("button", name=name)


@pytest.fixture
def write(quick_worker, sentences_worker, open_editor, monkeypatch):
    # On a busy machine, the worker can take long to load its models.
    for name in (
        "checks.lanes.WORKER_SILENCE",
        "checks.second_looks.SECOND_LOOK_LASTS",
        "rewrites.jobs.WORKER_SILENCE",
    ):
        monkeypatch.setattr(f"prefer_web.{name}", timedelta(hours=1))

    def write(text=TEXT, **options):
        editor = open_editor(text, **options)
        return Checked(editor.page, editor.essay)

    return write


def test_use_one_correction_at_a_time_and_undo(write):
    editor = write().check()
    expect(editor.underlines).to_have_text(ALL)
    editor.page.mouse.click(*editor.point_at("help"))
    expect(editor.card).to_contain_text("The verb must match its subject")
    assert faults(editor.page) == []
    editor.button("Use").dblclick()
    expect(editor.text).to_have_value(TEXT.replace("help", "helps"))
    expect(editor.underlines.last).to_have_text("discuss about")
    assert editor.helped() == [("help", "helps")]
    used = editor.essay.accepted[0]
    assert (used["kind"], used["mistakes"]) == ("correction", ["agreement"])
    editor.button("Undo").click()
    expect(editor.underlines).to_have_text(ALL)
    assert editor.helped() == []


def test_by_keyboard_the_next_mark_of_a_sentence_needs_no_new_check(write):
    editor = write().check()
    editor.hold(re.compile("/news/"))
    editor.text.press("Control+Home")
    for keys in (["F8", "Enter"], ["Tab", "Enter", "Enter"], ["F8", "Enter"]):
        before = editor.text.input_value()
        for key in keys:
            editor.page.keyboard.press(key)
        expect(editor.text).not_to_have_value(before)
    mended = "👍🏿 𠮷\n\nThe big dog helps many children. We discuss the problem."
    assert editor.stored() == mended


def test_next_waits_for_a_use_that_a_slow_line_delays(write):
    editor = write().check()
    held = editor.hold(re.compile(r"/checks/essays/\d+/$"))
    editor.box.get_by_role("button", name="Show the next").click()
    for name in ("Use", "Next") * 2:
        editor.button(name).click()
    editor.wait_until(lambda: held)
    editor.page.unroute_all()
    expect(editor.text).to_have_value(
        TEXT.replace("help", "helps").replace("childrens", "children")
    )
    expect(editor.card).to_contain_text("discuss about")


def test_on_a_phone_ignore_lasts_and_can_be_taken_back(write):
    editor = write(**PHONE, color_scheme="dark").check()
    editor.page.touchscreen.tap(*editor.point_at("childrens"))
    expect(editor.button("Ignore")).to_be_in_viewport()
    assert faults(editor.page) == []
    marked = editor.page.locator(".layer .current").bounding_box()
    assert marked["y"] + marked["height"] < editor.card.bounding_box()["y"]
    editor.button("Ignore").tap()
    editor.wait_until(editor.essay.ignored.exists)
    editor.page.reload()
    expect(editor.check().underlines).to_have_text(["help", "discuss about"])
    editor.box.get_by_role("button", name="Show them again").tap()
    expect(editor.underlines).to_have_text(ALL)


def test_marks_follow_typing_and_leave_a_sentence_that_changes(write):
    editor = write().check()
    kept = Sentence.objects.get(text__startswith="We").pk
    held = editor.hold(re.compile(r"/checks/essays/\d+/$"))
    editor.text.press("Control+Home")
    editor.page.keyboard.type("Hi ")
    editor.type_at_end(" Yes.")
    expect(editor.underlines).to_have_text(ALL)
    editor.page.mouse.click(*editor.point_at("help"))
    editor.put_cursor(" help")
    editor.page.keyboard.type("s")
    expect(editor.underlines).to_have_text(["discuss about"])
    expect(editor.card).to_be_hidden()
    editor.wait_until(lambda: held)
    editor.page.unroute_all()
    editor.wait_until(Sentence.objects.filter(text__contains="dogs").exists)
    assert Sentence.objects.get(text__startswith="We").pk == kept


def test_a_correction_is_not_made_in_a_sentence_that_has_run_into_another(write):
    editor = write(f"Neither a cat nor. {MISTAKEN}").check()
    held = editor.hold(re.compile(r"/checks/essays/\d+/$"))
    editor.put_cursor(". The")
    editor.page.keyboard.press("Delete")
    editor.page.mouse.click(*editor.point_at("help"))
    editor.button("Use").click()
    editor.wait_until(lambda: held)
    editor.page.unroute_all()
    expect(editor.card).to_be_hidden()
    assert editor.stored() == f"Neither a cat nor {MISTAKEN}"


def test_results_wait_for_the_end_of_a_composition(write):
    editor = write(f"{MISTAKEN} ")
    held = editor.hold(re.compile("/news/"))
    editor.check(until="Reading your essay")
    editor.wait_until(lambda: held and not Sentence.objects.filter(full__isnull=True).exists())
    editor.text.press("Control+End")
    input_method = editor.page.context.new_cdp_session(editor.page)
    input_method.send(
        "Input.imeSetComposition", {"text": "ni", "selectionStart": 2, "selectionEnd": 2}
    )
    with editor.page.expect_response(re.compile("/news/")):
        editor.page.unroute_all()
    editor.stored()
    expect(editor.underlines).to_have_count(0)
    input_method.send("Input.insertText", {"text": "你"})
    expect(editor.underlines).to_have_text(["help", "childrens"])


def test_without_the_backbone_the_page_says_so(write, monkeypatch):
    monkeypatch.setattr("prefer_web.checks.tasks.full_turn.apply_async", lambda *_, **__: None)
    monkeypatch.setattr("prefer_web.checks.lanes.WORKER_SILENCE", timedelta(seconds=1))
    editor = write().check(until="Only a quick check")
    expect(editor.underlines).to_have_text(["childrens"])
    editor.select("help")
    expect(editor.first_row.get_by_text("careful check is busy or not ready")).to_be_visible()
    editor.select("childrens")
    editor.first_row.get_by_role("button").click()
    assert editor.helped() == [("childrens", "children")]


def test_marks_without_answers(write, classroom):
    classroom.checking = Checking.MARKS
    classroom.save()
    editor = write().check()
    editor.page.mouse.click(*editor.point_at("help"))
    expect(editor.card).to_contain_text("Agreement")
    expect(editor.card.get_by_role("button")).to_have_text(["Next", "Ignore", "✕"])
    assert "helps" not in editor.page.content()
    editor.button("Next").focus()
    for _ in range(2):
        editor.page.keyboard.press("Enter")
    expect(editor.card).to_contain_text("Preposition")


@pytest.mark.parametrize("options", [{}, PHONE], ids=["desktop", "phone"])
def test_a_late_correction_moves_nothing(write, options):
    write().check()  # Loads the backbone.
    editor = write(**options)
    held = editor.hold(SECOND_LOOK)
    editor.select("help")
    expect(editor.first_row).to_contain_text("Checking these words")
    below = editor.panel.locator(".paraphrases")
    below.hover()
    editor.wait_until(lambda: held)
    before = below.bounding_box(), below.inner_text()
    editor.page.unroute_all()
    expect(editor.first_row.get_by_role("button")).to_contain_text("helps")
    assert (below.bounding_box(), below.inner_text()) == before
    assert faults(editor.page) == []
    editor.panel.get_by_role("button", name="Update the list").click()
    expect(below).to_have_attribute("data-mistakes", "agreement")
    editor.first_row.get_by_role("button").click()
    assert editor.helped() == [("help", "helps")]
    assert editor.essay.lookups.get().accepted["text"] == "helps"


def test_the_corrected_version_before_a_rewrite_is_recorded_as_its_corrections(write):
    editor = write()
    editor.put_cursor("The big")
    editor.page.keyboard.press("Control+Enter")
    corrected = editor.page.locator("#rewrites .corrected")
    expect(corrected).to_contain_text("The verb must match its subject", timeout=LOADING)
    assert faults(editor.page) == []
    corrected.get_by_role("button").click()
    expect(editor.text).to_have_value(re.compile("helps many children. We"))
    assert editor.helped() == [("help", "helps"), ("childrens", "children")]
    editor.page.keyboard.press("Control+z")
    expect(editor.text).to_have_value(TEXT)
    assert editor.helped() == []


def test_a_study_test_has_no_corrections_and_shuts_the_editors_check(write, study, student, client):
    editor = write()
    start_post_test(study, student, Tool.PREFER)
    editor.check(until="You are taking a test")
    assert not Sentence.objects.exists()
    client.force_login(student)
    study.method = "prw"
    study.save()
    selection = {"text": MISTAKEN, "start": 22, "end": 31, "selected": "childrens"}
    answer = client.post(reverse("studies:look_up", args=[study.slug, "post", 1]), selection)
    assert answer.status_code == 200 and "first-row" not in answer.text
