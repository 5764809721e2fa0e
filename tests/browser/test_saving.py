from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from tests.support.people import PASSWORD


def test_typing_during_a_slow_save_is_saved_next(open_editor):
    editor = open_editor("One")
    held = editor.hold("**/save/")
    editor.type_at_end(" two")
    editor.wait_until(lambda: held)
    editor.type_at_end(" three")
    held[0].continue_()
    editor.wait_until(lambda: len(held) == 2)
    editor.expect_state("Saving…")
    held[1].continue_()
    assert editor.stored() == "One two three"
    expect(editor.page.locator("#word-count")).to_have_text("3")


def test_a_save_whose_reply_is_lost_is_repeated_without_a_conflict(open_editor):
    editor = open_editor("One")
    editor.page.route("**/save/", lambda route: (route.fetch(), route.abort()), times=1)
    editor.type_at_end("!")
    editor.expect_state("Not saved")
    editor.page.keyboard.press("Backspace")
    assert editor.stored() == "One"


def test_two_tabs_keep_both_texts(open_editor):
    first = open_editor("Start.")
    second = open_editor(essay=first.essay)
    first.type_at_end(" First.")
    first.stored()
    second.type_at_end(" Second.")
    second.expect_state("Not saved")
    second.page.get_by_role("button", name="Keep this text").click()
    assert second.stored() == "Start. Second."

    first.type_at_end(" More.")
    first.page.get_by_role("button", name="Open the other text").click()
    expect(first.text).to_have_value("Start. Second.")
    kept = set(first.essay.versions.values_list("text", flat=True))
    assert {"Start. First.", "Start. First. More."} <= kept


def test_an_expired_sign_in_keeps_the_text_and_saving_resumes(open_editor):
    editor = open_editor("One")
    address = editor.page.url
    Session.objects.all().delete()
    editor.type_at_end(" two")
    editor.expect_state("Not saved")
    with editor.page.context.expect_page() as opened:
        editor.page.get_by_role("link", name="Sign in in a new tab").click()
    opened.value.get_by_label("Username").fill("student")
    opened.value.get_by_label("Password").fill(PASSWORD)
    opened.value.get_by_label("Password").press("Enter")
    assert editor.stored() == "One two"
    assert editor.page.url == address


def test_signing_out_saves_first_and_leaves_no_draft_in_the_browser(open_editor):
    editor = open_editor("Private")
    page = editor.page
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    editor.type_at_end(" words")
    page.locator(".site summary").click()
    page.get_by_role("button", name="Sign out").click()
    for tab in (page, other_tab):
        expect(tab.get_by_role("heading", name="Sign in")).to_be_visible()
    assert "Private" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    page.go_back()
    assert "Private" not in page.content()
    editor.essay.refresh_from_db()
    assert editor.essay.text == "Private words"


def test_too_long_a_paste_is_kept_on_the_page_and_named(open_editor):
    editor = open_editor("Short.")
    editor.text.fill("word " * 20_001)
    expect(editor.page.locator("#save-notices")).to_contain_text("100,005 characters")
    editor.expect_state("Not saved")
    editor.text.fill("Short again.")
    assert editor.stored() == "Short again."


def test_open_rename_download_and_go_back(open_page, student, transactional_db):
    page = open_page(student, "/essays/")
    upload = {"name": "Trip.txt", "mimeType": "text/plain", "buffer": b"We went."}
    page.get_by_label("Open a .docx or .txt file").set_input_files(upload)
    expect(page.get_by_label("Title")).to_have_value("Trip")
    menu = page.locator(".toolbar summary", has_text="More")
    menu.click()
    page.get_by_role("link", name="Rename").click()
    expect(page.get_by_label("Title")).to_be_focused()
    page.keyboard.type("Holiday")
    page.get_by_label("Your essay").fill("We flew.")
    menu.click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download as text").click()
    assert download.value.suggested_filename == "Holiday.txt"
    assert download.value.path().read_text() == "We flew."

    page.get_by_role("link", name="Earlier versions").click()
    page.get_by_role("main").locator("summary").click()
    page.get_by_role("button", name="Go back to this version").click()
    expect(page.get_by_label("Your essay")).to_have_value("We went.")
