"""A study from roster to export, as a teacher, three students and two raters would do it."""

import csv
import io
import zipfile

from playwright.sync_api import expect

from prefer_web.studies.models import Answer, Rating, Study
from tests.support.browser import PHONE


def press(page, name):
    page.get_by_role("button", name=name).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def slips(page):
    expect(page.get_by_role("heading", name="Sign-in slips")).to_be_visible()
    usernames, passwords = (
        page.locator(part).all_inner_texts() for part in (".username", ".password")
    )
    follow(page, "Done")
    return list(zip(usernames, passwords, strict=True))


def sign_in(open_page, slip, **options):
    page = open_page(None, "/studies/", **options)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_label("Username").fill(slip[0])
    page.get_by_label("Password").fill(slip[1])
    press(page, "Sign in")
    follow(page, "Short study")
    return page


def use_the_arm_s_tool(page):
    answer = page.get_by_label("Your version 1")
    if page.locator("#panel").count():
        expect(page.locator(".layer")).to_be_attached()
        answer.evaluate(
            "t => { t.focus(); const i = t.value.indexOf('big'); t.setSelectionRange(i, i + 3); }"
        )
        page.locator(".use").first.click()
        assert "large" in answer.input_value()
        return "prefer"
    if page.get_by_role("search").count():
        page.get_by_label("Word or phrase").fill("big")
        press(page, "Look up")
        expect(page.locator("#synonyms")).to_contain_text("large, huge")
        answer.fill(answer.input_value().replace("big", "huge"))
        return "thesaurus"
    with page.expect_popup() as opened:
        follow(page, "Open the site")
    opened.value.wait_for_url("**/readyz")
    answer.fill(answer.input_value().replace("big", "great"))
    return "link"


def test_a_study_from_roster_to_export(open_page, teacher, phrases_worker, live_server, settings):
    page = open_page(teacher, "/classes/new/")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_label("Name of the class").fill("ENG101")
    press(page, "Save")
    page.get_by_label("Class list").set_input_files(
        settings.FIXTURES_DIR / "rosters" / "canvas.csv"
    )
    press(page, "Preview")
    press(page, "Add 3 students")
    student_slips = slips(page)

    follow(page, "Studies")
    follow(page, "New study")
    page.get_by_label("Title").fill("Short study")
    press(page, "Use the paper’s design")
    follow(page, "Design")
    page.get_by_label("Form A").fill("We [found] a big house.")
    page.get_by_label("Form B").fill("They [found] a big garden.")
    page.locator("#id_arms-1-link").fill(f"{live_server.url}/readyz")
    press(page, "Save the design")
    press(page, "Open the study")
    for test in ("#pre", "#post"):
        press(page.locator(test), "Open now")
        expect(page.locator(f"{test} .badge")).to_have_text("Open")

    tools = set()
    for slip, device in zip(student_slips, [{}, {}, PHONE], strict=True):
        student = sign_in(open_page, slip, **device)
        press(student, "Yes, I agree")
        press(student, "Start Pre-test")
        expect(student.get_by_role("timer")).to_contain_text(":")
        expect(student.get_by_role("complementary")).to_have_count(0)
        answer = student.get_by_label("Your version 1")
        answer.fill(answer.input_value().replace("found", "discovered"))
        press(student, "Hand in")
        press(student, "Start Post-test")
        expect(student.get_by_role("timer")).to_contain_text(":")
        tools.add(use_the_arm_s_tool(student))
        press(student, "Hand in")
        expect(student.locator("#tests .badge")).to_have_text(["Handed in"] * 2)
        student.close()
    assert tools == {"prefer", "thesaurus", "link"}

    press(page, "Close the study")
    for name, keys in [("Sam Lee", "y3"), ("Kim Roe", "n1")]:
        page.get_by_label("A new rater’s name").fill(name)
        press(page, "Make account")
        rater = sign_in(open_page, slips(page)[0])
        for done in range(6):
            expect(rater.get_by_text(f"{done} of 6 done")).to_be_visible()
            expect(rater.locator("#changes li")).to_have_count(1)
            rater.keyboard.type(f"{keys}\n")
        expect(rater.get_by_text("You have rated everything")).to_be_visible()
    assert Rating.objects.count() == 2 * Answer.objects.count() == 12

    follow(page, "Results")
    expect(page.get_by_text("3 randomised")).to_be_visible()
    expect(page.get_by_text("needs at least two students").first).to_be_visible()
    assert page.locator(".plots img").evaluate("image => image.decode().then(() => image.width)")
    follow(page, "Export")
    with page.expect_download() as download:
        press(page, "Download the ZIP")
    with zipfile.ZipFile(download.value.path()) as archive:
        people = list(
            csv.DictReader(io.StringIO(archive.read("participants.csv").decode("utf-8-sig")))
        )
    assert sorted((p["arm"], p["pre"], p["post"], p["tool_uses"]) for p in people) == [
        (arm, "2.0", "2.0", "1") for arm in ("Dictionary", "Prefer", "Thesaurus")
    ]
    assert Study.objects.get().exports.count() == 1
