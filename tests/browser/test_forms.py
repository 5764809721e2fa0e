"""What every form does on a reload, and after the sign-in has changed."""

from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from tests.support.people import PASSWORD


def sign_in(page, user):
    page.get_by_label("Username").fill(user.username)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_role("heading", name="Home")).to_be_visible()


def test_a_reloaded_slip_keeps_its_password(open_page, admin, student):
    page = open_page(admin, "/people/")
    page.on("dialog", lambda dialog: dialog.accept())
    page.locator("main summary").last.click()
    page.get_by_role("button", name="Reset password").click()
    page.wait_for_url("**/password/")
    slip = page.locator("main").inner_text()
    page.reload()
    assert page.locator("main").inner_text() == slip
    student.refresh_from_db()
    assert any(student.check_password(word) for word in slip.split())


def test_forms_work_after_signing_in_again_in_another_tab(open_page, student):
    page = open_page(student, "/account/")
    older = page.context.new_page()
    older.goto("/essays/")
    Session.objects.all().delete()
    page.get_by_label("Name").fill("Typed while away")
    page.get_by_role("button", name="Save").click()
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Sign in").click()
    sign_in(opened.value, student)

    page.get_by_role("button", name="Send again").click()
    expect(page.get_by_label("Name")).to_have_value("Typed while away")
    older.locator("header summary").click()
    older.get_by_role("button", name="Sign out").click()
    older.wait_for_url("**/sign-in/")
    assert not Session.objects.exists()
