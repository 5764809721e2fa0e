"""A teacher mends the reading of a class list in its preview."""

from playwright.sync_api import expect

from prefer_web.classes.enrolment import enrol
from prefer_web.classes.rosters.entries import Entry
from tests.support.browser import PHONE


def test_a_list_with_no_headings_in_a_code_page_is_no_dead_end(open_page, classroom):
    enrol(classroom, [Entry(1, "Анна Орлова", "8")])
    page = open_page(classroom.teacher, classroom.get_absolute_url(), **PHONE)
    content = "7;Петров;Иван\r\n8;Белова;Анна\r\n".encode("cp1251")
    file = {"name": "class.csv", "mimeType": "text/csv", "buffer": content}
    page.get_by_label("Class list").set_input_files(file)
    page.get_by_role("button", name="Preview").click()

    def choose(label, option, then):
        page.get_by_label(label, exact=True).select_option(option)
        expect(page.locator("#preview:not(.htmx-settling, .htmx-added)")).to_contain_text(then)

    choose("Surname", "1", then="Half of each name")
    choose("Encoding", "cp1251", then="Петров")
    choose("First name", "2", then="Иван Петров")
    choose("Student ID", "0", then="Has the ID or email of Анна Орлова")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_label("The same person").check()
    page.get_by_role("button", name="Add 2 students").dblclick()
    expect(page.locator(".slip h2")).to_have_text(["Иван Петров"])
    assert str(classroom.members.get(number="8")) == "Анна Белова"
