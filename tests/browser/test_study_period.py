"""A study of learning in two classes, from its design to its export."""

import csv
import io
import zipfile

from playwright.sync_api import expect

from prefer_web.classes.models import Classroom
from prefer_web.studies.models import Answer, Study
from tests.browser.test_study import follow, press
from tests.support.browser import PHONE
from tests.support.people import add_students
from tests.support.studies import add_raters, rate, sit, url

OWN_WORDS = "A large house was discovered by us."


def test_a_treatment_period(open_page, teacher, classroom, student, phrases_worker):
    (classmate,) = add_students(classroom, 1)
    (decliner,) = add_students(Classroom.objects.create(teacher=teacher, name="Evening"), 1)
    page = open_page(teacher, "/studies/new/")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_label("Class").select_option(label="ENG101")
    press(page, "Write my own")
    page.get_by_label("Evening").check()
    page.get_by_label("Form A").fill("We [found] a big house.")
    page.get_by_label("Form B").fill("They [found] a big garden.")
    page.get_by_label("Each answer box starts").uncheck()
    page.locator("#id_arms-0-method").select_option("sbp")
    page.locator("#id_arms-1-name").fill("Thesaurus")
    page.locator("#id_arms-1-tool").select_option("thesaurus")
    page.get_by_label("Treatment period, in weeks").fill("3")
    page.get_by_label("help in the post-test").uncheck()
    page.get_by_label("Rubric").fill("Copied\nPartly reworded\nReworded")
    press(page, "Save the design")
    press(page, "Open the study")
    press(page.locator("#pre"), "Open now")
    expect(page.locator("#pre .badge")).to_have_text("Open")
    study = Study.objects.get()

    own = open_page(student, "/", **PHONE)
    own.on("dialog", lambda dialog: dialog.accept())
    own.get_by_role("link", name=study.title).click()
    expect(own.get_by_text("for up to 3 weeks")).to_be_visible()
    press(own, "Yes, I agree")
    own.get_by_label("first language").select_option("es")
    press(own, "Send")
    press(own, "Start Pre-test")
    expect(own.get_by_role("timer")).to_contain_text(":")
    expect(own.get_by_label("Your version 1")).to_have_value("")
    own.get_by_label("Your version 1").fill(OWN_WORDS)
    press(own, "Hand in")
    expect(own.locator("#tests .badge")).to_have_text("Handed in")
    sit(study, classmate, texts={})
    press(page, "Start now")
    expect(page.locator("#period .badge")).to_have_text("Under way")

    for each in study.participants.all():
        essay = each.student.essays.create(text="It is a big house.")
        editor = open_page(each.student, essay.get_absolute_url())
        expect(editor.get_by_role("button", name="Check my writing")).to_have_count(0)
        if each.arm.tool == "thesaurus":
            editor.get_by_label("Word or phrase").fill("big")
            press(editor, "Look up")
            expect(editor.locator("#synonyms")).to_contain_text("large, huge")
        else:
            expect(editor.locator(".layer")).to_be_attached()
            editor.locator("#essay").evaluate("t => { t.focus(); t.setSelectionRange(8, 11); }")
            with editor.expect_response("**/save/"):
                editor.locator(".use").first.click()
        editor.close()
    editor = open_page(decliner, decliner.essays.create().get_absolute_url())
    expect(editor.get_by_role("button", name="Check my writing")).to_be_visible()
    editor.close()

    press(page.locator("#post"), "Open now")
    expect(page.locator("#post .badge")).to_have_text("Open")
    own.reload()
    press(own, "Start Post-test")
    expect(own.get_by_role("timer")).to_contain_text(":")
    expect(own.get_by_role("complementary")).to_have_count(0)
    press(own, "Hand in")
    expect(own.locator("#tests .badge")).to_have_text(["Handed in"] * 2)
    press(page, "Close the study")
    expect(page.get_by_role("heading", name="Raters")).to_be_visible()

    answer = Answer.objects.get(attempted=True)
    for rater, second in zip(add_raters(study.panel), (True, False), strict=True):
        rate(answer, rater, 2, True, second)
    page.goto(page.url.replace(url("raters", study), url("adjudicate", study, answer.token)))
    expect(page.get_by_text("1 left to settle")).to_be_visible()
    expect(page.locator("#changes .current")).to_contain_text("Not marked", use_inner_text=True)
    page.keyboard.type("n\n")
    expect(page.get_by_text("0 left to settle")).to_be_visible()

    follow(page, "Export")
    expect(page.get_by_text("could single out 1 student")).to_be_visible()
    with page.expect_download() as download:
        press(page, "Download the ZIP")
    with zipfile.ZipFile(download.value.path()) as archive:
        text = archive.read("participants.csv").decode("utf-8-sig")
    people = list(csv.DictReader(io.StringIO(text)))
    assert sorted((p["arm"], p["dose_lookups"], p["dose_accepted_phrases"]) for p in people) == [
        ("Prefer", "1", "1"),
        ("Thesaurus", "1", "0"),
    ]
    assert sorted(
        (p["class"], p["first_language"], p["pre"], p["pre_correct"]) for p in people
    ) == [
        ("ENG101", "", "0.0", "0"),
        ("ENG101", "es", "2.0", "1.0"),
    ]
