from playwright.sync_api import expect

from tests.support.browser import PHONE


def test_a_list_is_set_practised_on_a_phone_and_seen(
    open_page, teacher, student, classroom, phrases_worker
):
    desk = open_page(teacher, classroom.get_absolute_url())
    desk.get_by_role("link", name="Word lists").click()
    desk.get_by_role("link", name="Set a list").click()
    desk.get_by_label("Title").fill("Unit 1")
    desk.get_by_label("Words and phrases").fill("knowledges")
    file = {"name": "unit.csv", "mimeType": "text/csv", "buffer": "crucial;حاسم".encode()}
    desk.get_by_label("Add from a file").set_input_files(file)
    desk.get_by_role("button", name="Put the file’s lines in the box").click()
    expect(desk.get_by_label("Words and phrases")).to_have_value("knowledges\ncrucial | حاسم")
    desk.get_by_role("button", name="Save").dblclick()
    for shown in ("Students do not get this", "Invented, page 3"):
        expect(desk.get_by_role("main")).to_contain_text(shown)
    assert classroom.word_lists.count() == 1

    phone = open_page(student, "/", **PHONE)
    phone.get_by_role("link", name="Review your words").tap()
    phone.get_by_role("button", name="Review for five minutes").tap()
    expect(phone.locator("#question")).to_contain_text("Sleep is c______ to")
    phone.get_by_role("button", name="I don’t know").tap()
    phone.get_by_role("button", name="Next").tap()
    phone.get_by_label("The missing words").fill("Crucial")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    phone.keyboard.press("Enter")
    expect(phone.get_by_role("heading", name="Right")).to_be_visible()
    phone.reload()
    phone.get_by_role("button", name="Next").tap()
    expect(phone.get_by_role("main")).to_contain_text("Right answers: 1 of 2")

    desk.reload()
    expect(desk.get_by_role("row", name="student 1 / 1 1")).to_be_visible()
