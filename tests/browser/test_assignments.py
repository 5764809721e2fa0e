"""One unit of teaching: the teacher at a desk, and the student on a phone."""

import csv

from playwright.sync_api import expect

from tests.browser.test_accessibility import faults
from tests.support.assignments import hand_in_text
from tests.support.browser import PHONE
from tests.support.editor import Editor
from tests.support.people import add_students

FIRST = "🐝 Bees fly from flower to flower to find food. Many plant need pollen for make fruit."


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def hand_in(phone):
    press(phone, "Hand in")
    press(phone, "Hand in now")
    expect(phone.get_by_text("Your teacher can now read this draft")).to_be_visible()


def marking(page):
    expect(page.locator(".layer")).to_be_attached()
    editor = Editor(page, None)
    editor.text = page.get_by_label("The student’s text")
    return editor


def test_from_setting_an_assignment_to_the_exported_marks(
    open_page, teacher, student, classroom, tiny_coach
):
    desk = open_page(teacher, classroom.get_absolute_url())
    press(desk, "Assignments")
    press(desk, "Set an assignment")
    press(desk, "Why farmers need bees")
    desk.get_by_label("Rubric").fill("Own words: 6\nMeaning: 4")
    desk.get_by_label("Deadline").fill("2030-05-01T23:59")
    desk.get_by_label("Suggestions for words").uncheck()
    press(desk, "Save the assignment")
    expect(desk.locator("tbody tr")).to_contain_text("Not handed in")
    hand_in_text(classroom.assignments.get(), *add_students(classroom, 1, roster_name="Zoe"))

    phone = open_page(student, "/", **PHONE)
    press(phone, "Why farmers need bees")
    press(phone, "Start writing")
    expect(phone.locator(".source")).to_contain_text("a yellow powder")
    editor = Editor(phone, None)
    expect(phone.locator(".layer")).to_be_attached()
    editor.text.fill(FIRST)
    press(phone, "Check my paraphrase")
    expect(phone.locator(".coach-verdict")).to_contain_text("Copied words")
    hand_in(phone)

    press(desk, "Home")
    press(desk, "Why farmers need bees")
    press(desk, "Start marking")
    expect(desk.locator(".coach-verdict")).to_contain_text("Copied words")
    draft = marking(desk)
    draft.select("fly from flower to flower")
    expect(desk.locator("#chooser q")).to_have_text("fly from flower to flower")
    desk.keyboard.type("xc")
    desk.keyboard.type("Just copied.")
    press(desk, "Add to my bank")
    expect(desk.get_by_text("In your bank")).to_be_visible()
    draft.select("to find food")
    expect(desk.locator("#chooser q")).to_have_text("to find food")
    press(desk, "Just copied.")
    draft.expect_state("Saved")
    expect(draft.text).to_have_value(FIRST)

    # A second window's words are joined with the first's.
    second = desk.context.new_page()
    second.goto(desk.url)
    marking(second).select("for make")
    press(second, "Write a comment")
    second.keyboard.type("Which form follows “to”?")
    marking(second).expect_state("Saved")
    second.close()
    desk.get_by_label("General comment").fill("Use your own words.")
    expect(desk.locator("#cards > li")).to_have_count(3)
    desk.get_by_label("Own words").fill("60")
    desk.get_by_label("Meaning").fill("2,5")
    press(desk, "Return for revision")
    expect(desk.get_by_label("Own words")).to_be_focused()
    desk.get_by_label("Own words").fill("1")
    phone.reload()
    expect(phone.locator("main")).not_to_contain_text("Just copied")
    press(desk, "Return for revision")
    expect(desk.get_by_text("Returned for revision on")).to_be_visible()
    assert faults(desk) == []
    marking(desk).text.press("j")
    expect(desk.get_by_role("heading", level=1)).to_have_text("Zoe")

    press(phone, "Home")
    press(phone, "Why farmers need bees")
    expect(phone.locator(".given-mark")).to_have_text("Mark: 3.5 of 10")
    press(phone, "Revise your text")
    expect(phone.locator(".layer .commented")).to_have_count(3)
    for name in ("Show the 3 comments", "Next comment", "Next comment"):
        phone.get_by_role("button", name=name).tap()
    comment = phone.get_by_role("region", name="Your teacher’s comment")
    expect(comment).to_contain_text("Which form")
    editor.select("for make")
    phone.keyboard.type("to make")
    expect(phone.locator(".layer .commented.revised")).to_have_text("to make")
    expect(comment).to_be_visible()
    editor.put_cursor(". Many")
    phone.keyboard.type("s")
    expect(phone.locator(".layer .revised").first).to_have_text("to find foods")
    phone.keyboard.press("Backspace")
    expect(phone.locator(".layer .revised")).to_have_count(1)
    editor.expect_state("Saved")
    assert faults(phone) == []
    hand_in(phone)

    marking(desk).text.press("k")
    press(desk, "Compare drafts")
    expect(desk.locator("del")).to_have_text("for")
    expect(desk.locator("ins")).to_have_text("to")
    press(desk, "Back to draft 2")
    marking(desk).text.press("m")
    desk.keyboard.type("4.5")
    desk.get_by_label("Meaning").fill("4")
    press(desk, "Return as finished")
    expect(desk.get_by_text("Returned as finished on")).to_be_visible()

    press(desk, "Why farmers need bees")
    press(desk, "ENG101")
    press(desk, "Marks")
    desk.get_by_label("File").select_option("username")
    with desk.expect_download() as download:
        press(desk, "Download marks")
    rows = list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert "Why farmers need bees" in rows[0][-1]
    assert {row[0]: row[-1] for row in rows[1:]} == {"student": "8.5", "ENG101-1": ""}
