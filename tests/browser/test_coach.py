from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.test_accessibility import faults
from tests.support.browser import PHONE
from tests.support.coach import COPY, OWN, SOURCE


def test_a_student_works_from_a_copy_to_their_own_words(open_page, student, tiny_coach):
    page = open_page(student, reverse("coach:exercises"), **PHONE)
    page.get_by_label("The source").fill(SOURCE)
    page.get_by_role("button", name="Start").click()
    box, check = page.get_by_label("Your paraphrase"), page.get_by_role("button", name="Check")
    expect(box).to_be_empty()

    box.fill(COPY)
    check.dblclick()
    expect(page.locator(".coach-text .copied")).to_contain_text("students who sleep less")
    expect(page.get_by_text("The coach can be wrong about meaning")).to_be_visible()
    box.fill(OWN)
    expect(page.get_by_text("You have changed your text")).to_be_visible()

    page.route("**/read/", lambda route: route.abort(), times=1)
    check.click()
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_text("The coach can be wrong about meaning")).to_be_visible()
    expect(page.locator(".coach-progress tbody tr")).to_contain_text(["1 79%", "2 0%"])
    assert faults(page) == []
