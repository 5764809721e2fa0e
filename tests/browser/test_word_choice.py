from playwright.sync_api import expect

from prefer_web.writing.models import Essay
from tests.support.browser import PHONE
from tests.support.builds import shared_store
from tests.support.word_choice import build_word_library

TEXT = "I ate a تفاحة today. It depends of/on you. They medical research on sleep. 경험"


def select(page, words):
    page.locator("textarea").evaluate(
        """(area, words) => {
            area.focus();
            area.setSelectionRange(area.value.indexOf(words), area.value.indexOf(words) + words.length);
        }""",
        words,
    )


def test_a_student_asks_in_arabic_and_by_the_words_around(open_page, student, phrases_worker):
    student.first_language = "ar"
    student.save()
    essay = Essay.objects.create(owner=student, text=TEXT)
    with shared_store() as store:
        build_word_library(store)
        page = open_page(student, f"/essays/{essay.pk}/")
        panel, area = page.locator("#panel"), page.locator("textarea")
        select(page, "تفاحة")
        expect(panel.locator("h2 bdi")).to_have_attribute("dir", "rtl")
        page.screenshot(path="/tmp/s1.png")
        panel.locator(".use", has_text="an apple").click()
        select(page, "of/on")
        expect(panel.locator(".offer", has_text="depends of")).to_contain_text("No sentence")
        page.screenshot(path="/tmp/s2.png")
        panel.locator(".use", has_text="depends on").click()
        select(page, "medical")
        panel.get_by_role("button", name="Which word goes here?").click()
        panel.locator(".use", has_text="conduct research").click()
        expect(area).to_have_value(
            "I ate an apple today. It depends on you. They conduct research on sleep. 경험"
        )
        select(page, "경험")
        expect(panel).to_contain_text("no Korean dictionary yet")

        phone = open_page(student, "/search/", **PHONE)
        expect(phone.get_by_text("Type a word in Arabic")).to_be_visible()
        phone.get_by_role("searchbox").fill("* research")
        phone.keyboard.press("Enter")
        expect(phone.locator(".offer").first).to_contain_text("3 sentences")
        expect(phone.get_by_text("She conducted research in a school.")).to_be_visible()
        assert phone.evaluate("document.documentElement.scrollWidth") <= 360
        phone.screenshot(path="/tmp/s3.png", full_page=True)
        from prefer_web.accounts.models import User
        a = User.objects.create(username="adm", role="admin")
        open_page(a, "/library/languages/", **PHONE).screenshot(path="/tmp/s4.png")
