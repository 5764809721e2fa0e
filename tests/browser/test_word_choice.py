from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.builds import shared_store
from tests.support.word_choice import build_word_library

TEXT = "I ate a تفاحة today. It depends of/on you. They medical research on sleep. 경험"


def test_a_student_asks_in_arabic_and_by_the_words_around(open_editor, open_page, student):
    student.first_language = "ar"
    student.save()
    with shared_store() as store:
        build_word_library(store)
        editor = open_editor(TEXT)
        panel = editor.panel
        editor.select("تفاحة")
        expect(panel.locator("h2 bdi")).to_have_attribute("dir", "rtl")
        panel.locator(".use", has_text="an apple").click()
        editor.select("of/on")
        expect(panel.locator(".offer", has_text="depends of")).to_contain_text("No sentence")
        panel.locator(".use", has_text="depends on").click()
        editor.select("medical")
        panel.get_by_role("button", name="Which word goes here?").click()
        panel.locator(".use", has_text="conduct research").click()
        expect(editor.text).to_have_value(
            "I ate an apple today. It depends on you. They conduct research on sleep. 경험"
        )
        editor.select("경험")
        expect(panel).to_contain_text("no Korean dictionary yet")

        phone = open_page(student, "/search/", **PHONE)
        expect(phone.get_by_text("Type a word in Arabic")).to_be_visible()
        phone.get_by_role("searchbox").fill("* research")
        phone.keyboard.press("Enter")
        expect(phone.locator(".offer").first).to_contain_text("3 sentences")
        expect(phone.get_by_text("She conducted research in a school.")).to_be_visible()
        assert phone.evaluate("document.documentElement.scrollWidth") <= 360
