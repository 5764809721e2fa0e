import io

import docx
import pytest
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from playwright.sync_api import expect

from prefer_web.writing.models import Essay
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
    editor = open_editor("It is big")
    address = editor.page.url
    editor.select("big")
    expect(editor.offers).to_have_count(2)
    Session.objects.update(expire_date=timezone.now())
    editor.offers.first.click()
    editor.type_at_end(" too")
    editor.expect_state("Not saved")
    with editor.page.context.expect_page() as opened:
        editor.page.get_by_role("link", name="Sign in in a new tab").click()
    opened.value.get_by_label("Username").fill("student")
    opened.value.get_by_label("Password").fill(PASSWORD)
    opened.value.get_by_label("Password").press("Enter")
    assert editor.stored() == "It is large too"
    assert editor.helped() == [("big", "large")]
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


def test_keeping_this_text_keeps_the_other_window_s_title_and_tells_that_window(open_editor):
    first = open_editor("Start.")
    second = open_editor(essay=first.essay)
    first.page.route("**/state/*", lambda route: route.abort())
    second.page.get_by_label("Title").fill("My trip")
    second.stored()
    first.type_at_end(" First.")
    first.page.get_by_role("button", name="Keep this text").click()
    assert (first.stored(), first.essay.title) == ("Start. First.", "My trip")
    expect(first.page.get_by_label("Title")).to_have_value("My trip")

    second.page.evaluate("dispatchEvent(new Event('focus'))")
    second.expect_state("Not saved")
    second.page.get_by_role("button", name="Open the other text").click()
    expect(second.text).to_have_value("Start. First.")


def test_an_idle_window_takes_a_new_title_and_can_keep_its_replaced_text(open_editor):
    first = open_editor("Start.")
    second = open_editor(essay=first.essay)
    second.page.get_by_label("Title").fill("My trip")
    second.stored()
    first.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(first.page.get_by_label("Title")).to_have_value("My trip")
    first.type_at_end(" First.")
    assert first.stored() == "Start. First."

    second.page.evaluate("dispatchEvent(new Event('focus'))")
    second.page.get_by_role("button", name="Keep this text").click()
    assert second.stored() == "Start."
    assert second.essay.versions.first().text == "Start. First."


@pytest.mark.parametrize("trouble", ["offline", "signed out", "other window"])
def test_a_download_is_what_is_on_the_screen(open_editor, client, student, trouble):
    editor = open_editor("Old.")
    if trouble == "offline":
        editor.page.context.set_offline(True)
    elif trouble == "signed out":
        Session.objects.all().delete()
    else:
        Essay.objects.update(text="Theirs.", revision=5)
    text = "  Tom & <Jerry>\t“跑” 👍🏿\n\nEnd."
    editor.page.get_by_label("Title").fill("Été: 2/3")
    editor.text.fill(text)
    editor.expect_state("Not saved")
    editor.page.locator(".toolbar summary", has_text="More").click()
    files = {}
    for link in ("Download as text", "Download for Word"):
        with editor.page.expect_download() as download:
            editor.page.get_by_role("link", name=link).click()
        files[download.value.suggested_filename] = download.value.path().read_bytes()
    assert files["Été 2 3.txt"].decode() == text
    document = docx.Document(io.BytesIO(files["Été 2 3.docx"]))
    assert "\n".join(paragraph.text for paragraph in document.paragraphs) == text
    client.force_login(student)
    client.post("/essays/open/", {"file": SimpleUploadedFile("Again.docx", files["Été 2 3.docx"])})
    assert student.essays.get(title="Again").text == text


def test_a_download_from_the_list_is_never_the_sign_in_page(open_page, student, transactional_db):
    student.essays.create(text="Words.")
    page = open_page(student, "/essays/")
    Session.objects.all().delete()
    page.get_by_role("main").locator("summary").click()
    page.get_by_role("link", name="Download as text").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()


def test_full_storage_is_said_and_saving_resumes_once_there_is_room(open_editor, student, settings):
    settings.STORAGE_MB = 1
    essay = Essay.objects.create(owner=student, text="One")
    essay.versions.create(text="x" * (1024**2 - 1000), written_at=timezone.now())
    editor = open_editor(essay=essay)
    expect(editor.page.get_by_text("nearly full")).to_be_visible()
    editor.text.fill("long " * 400)
    editor.expect_state("Not saved")
    expect(editor.page.get_by_text("Your storage is full")).to_be_visible()
    with editor.page.context.expect_page() as opened:
        editor.page.get_by_role("link", name="Make room").click()
    opened.value.on("dialog", lambda dialog: dialog.accept())
    opened.value.get_by_role("button", name="Delete versions").click()
    assert editor.stored() == "long " * 400
    expect(editor.page.locator("#storage-notice")).to_be_hidden()


def test_a_server_that_cannot_store_says_why_and_saving_resumes(open_editor):
    editor = open_editor("One")
    reply = {"status": 503, "json": {"message": "The disk is full."}}
    editor.page.route("**/save/", lambda route: route.fulfill(**reply))
    editor.type_at_end("!")
    expect(editor.page.get_by_text("The disk is full.").first).to_be_visible()
    editor.page.unroute("**/save/")
    assert editor.stored() == "One!"
