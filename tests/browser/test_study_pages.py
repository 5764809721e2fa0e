import re
from datetime import datetime, timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from prefer_web.studies import designs
from prefer_web.studies.comparisons.candidates import create_comparison, fetch_next_phrase
from prefer_web.studies.models import Answer, Attempt, Rating, ToolUse, Verdict
from prefer_web.studies.participation.attempts import finish_attempt
from prefer_web.studies.participation.clock import give_extra_time
from prefer_web.studies.participation.reopenings import reopen
from prefer_web.studies.targets import read_marks
from tests.support.file_server import serving
from tests.support.studies import add_raters, exported, pass_time, sit, start, start_post_test, url


@pytest.fixture
def test_page(open_page, study, student):
    start(study, student)
    return open_test(open_page, study, student)


def open_test(open_page, study, student):
    page = open_page(student, url("take_part", study))
    with page.expect_response("**/clock/"):
        page.get_by_role("link", name="Go on writing").click()
    expect(page.get_by_role("timer")).to_contain_text(":")
    return page


def test_the_clock_starts_when_the_page_is_ready(open_page, study, student):
    start(study, student)
    pass_time(seconds=110)
    page = open_test(open_page, study, student)
    expect(page.get_by_role("timer")).to_have_text(re.compile("30:00|29:"))


def test_an_answer_that_is_too_long_is_named_and_the_others_are_saved(test_page):
    test_page.on("dialog", lambda dialog: dialog.accept())
    first, second = (test_page.get_by_label(f"Your version {number}") for number in (1, 2))
    first.fill("word " * 1001)
    second.fill("Mine.")
    with test_page.expect_response(lambda response: "Mine" in (response.request.post_data or "")):
        second.press("!")
    expect(test_page.locator("#save-notices :visible").first).to_contain_text("too long: 1.")
    assert Answer.objects.all()[1].text == "Mine.!"
    test_page.get_by_role("button", name="Hand in").click()
    expect(test_page.locator("#too-long-1")).to_be_focused()
    first.fill("Shorter.")
    test_page.get_by_role("button", name="Hand in").click()
    expect(test_page.get_by_text("Your answers are handed in")).to_be_visible()
    assert Answer.objects.first().text == "Shorter."


def test_words_that_missed_the_end_are_saved_when_the_test_is_reopened(test_page):
    pass_time(minutes=31)
    answer = test_page.get_by_label("Your version 1")
    answer.fill("Typed too late.")
    expect(test_page.get_by_text("This test has ended")).to_be_visible()
    expect(answer).not_to_be_editable()
    reopen(Attempt.objects.get(), minutes=5, reason="")
    expect(test_page.get_by_text("Saved", exact=True)).to_be_visible()
    expect(answer).to_be_editable()
    assert Answer.objects.first().text == "Typed too late."


def test_a_window_whose_answers_were_replaced_hands_nothing_in(
    test_page, open_page, study, student
):
    other = open_test(open_page, study, student)
    with other.expect_response("**/save/"):
        other.get_by_label("Your version 1").fill("From the other window.")
    test_page.on("dialog", lambda dialog: dialog.accept())
    test_page.get_by_role("button", name="Hand in").click()
    test_page.get_by_role("button", name="Open the others").click()
    expect(test_page.get_by_label("Your version 1")).to_have_value("From the other window.")
    assert Attempt.objects.get().is_running


def test_the_dictionary_arm_s_link_opens_its_site_and_is_counted(open_page, study, student):
    with serving(b"<!doctype html><title>Words</title><h1>A stand-in dictionary</h1>") as address:
        link = f"{address}/search?q=caf%C3%A9&lang=en"
        study.arms.filter(tool="link").update(link=link)
        attempt = start_post_test(study, student, "link")
        page = open_test(open_page, study, student)
        page.get_by_label("Your version 1").fill("Kept while I look.")
        for _visit in range(2):
            with page.context.expect_page() as opened:
                page.get_by_role("link", name="Open the site").click()
            site = opened.value
            expect(site.get_by_role("heading")).to_have_text("A stand-in dictionary")
            # The site learns nothing of the study, and cannot reach the test's window.
            assert [site.url, *site.evaluate("[document.referrer, opener]")] == [link, "", None]
    expect(page.get_by_label("Your version 1")).to_have_value("Kept while I look.")
    finish_attempt(attempt)
    assert site.goto(url("link", study, "post")).status == 403
    designs.close_study(study)
    assert exported(study)["participants"][0]["tool_uses"] == 2


def test_undo_and_redo_change_what_was_accepted_and_are_no_look_ups(
    open_page, phrases_worker, study, student
):
    study.paragraphs.update(text="We have a big dog.", target_offsets=[])
    start_post_test(study, student, "prefer")
    page = open_test(open_page, study, student)
    answer = page.get_by_label("Your version 1")
    answer.evaluate("field => { field.focus(); field.setSelectionRange(10, 13); }")

    def accepted_after(action):
        with page.expect_response("**/save/"):
            action()
        return list(ToolUse.objects.values_list("accepted_rank", flat=True))

    assert accepted_after(page.locator(".use").first.click) == [0]
    assert accepted_after(lambda: answer.press("Control+z")) == [None]
    assert accepted_after(lambda: answer.press("Control+Shift+z")) == [0]
    page.reload()
    expect(page.get_by_role("timer")).to_contain_text(":")
    # Not `fill`, which first selects the text, and so may look it up.
    assert accepted_after(lambda: page.get_by_label("Your version 2").press("x")) == [0]


def test_typing_until_time_runs_out_hands_in_the_last_keystroke(test_page):
    answer = test_page.get_by_label("Your version 1")
    Attempt.objects.update(deadline=timezone.now() + timedelta(seconds=3))
    answer.fill("Go")
    expect(test_page.get_by_role("timer")).to_contain_text("0:0")
    # Typed in the page, to know exactly what stood there when the field locked.
    typed = answer.evaluate(
        """async (field) => {
            while (!field.readOnly) {
                document.execCommand("insertText", false, " on");
                await new Promise((resolve) => setTimeout(resolve, 2));
            }
            return field.value;
        }"""
    )
    expect(test_page.get_by_text("Your answers are handed in")).to_be_visible()
    attempt = Attempt.objects.get()
    assert attempt.answers.first().text == typed and attempt.finished_at == attempt.deadline


def test_the_device_s_date_does_not_move_the_clock_but_extra_time_does(test_page, study, student):
    test_page.evaluate(
        "later => { Date.now = () => later; }", 1000 * datetime(2099, 1, 1).timestamp()
    )
    pass_time(minutes=10, seconds=1)
    test_page.get_by_label("Your version 1").fill("One.")
    expect(test_page.get_by_role("timer")).to_contain_text("19:")
    give_extra_time(study, student, 15)
    test_page.get_by_label("Your version 2").fill("Two.")
    expect(test_page.get_by_role("timer")).to_contain_text("34:")


def test_the_fields_opt_out_of_writing_aids(test_page):
    aids = test_page.locator("textarea").evaluate_all(
        "all => all.map(f => [f.spellcheck, f.writingSuggestions, f.dataset.gramm, f.translate])"
    )
    assert aids == [[False, "false", "false", False]] * 7


def test_unsaved_answers_are_not_handed_in_while_offline(test_page):
    test_page.on("dialog", lambda dialog: dialog.accept())
    test_page.route("**/save/", lambda route: route.abort())
    test_page.get_by_label("Your version 1").fill("Written offline.")
    test_page.get_by_role("button", name="Hand in").click()
    expect(test_page.get_by_text("Prefer cannot be reached")).to_be_visible()
    assert Attempt.objects.get().is_running
    test_page.unroute("**/save/")
    test_page.get_by_role("button", name="Hand in").click()
    expect(test_page.get_by_text("Your answers are handed in")).to_be_visible()
    assert Answer.objects.first().text == "Written offline."


def test_a_rater_adjusts_the_changes_by_keyboard(open_page, study, student):
    study.paragraphs.update(text="👍 We like big dogs and small cats.", target_offsets=[])
    sit(study, student, texts={1: "👍 We love large dogs and tiny kittens too."})
    designs.close_study(study)
    page = open_page(add_raters(study.panel)[0].user, url("rate", study))
    rows = page.locator("#changes [lang]")
    expect(rows).to_have_text(["like big → love large", "small cats → tiny kittens too"])
    for key in ["ArrowLeft", "s", "ArrowLeft", "a"]:
        page.keyboard.press(key)
    expect(rows).to_have_text(["like → love", "big → large", "small cats → tiny kittens too"])
    page.keyboard.press("j")
    expect(rows.last).to_have_text("big dogs and small cats → large dogs and tiny kittens too")
    page.keyboard.type("zyn2\n")
    expect(page.get_by_text("Mark each change")).to_be_visible()
    page.keyboard.type("y\n")
    expect(page.get_by_text("You have rated everything")).to_be_visible()
    rating = Rating.objects.get()
    assert rating.score == 2
    assert [
        (change.answer.of(rating.answer.text), change.correct) for change in rating.changes
    ] == [
        ("love", True),
        ("large", True),
        ("tiny kittens too", False),
    ]


@pytest.mark.parametrize("first", ["Enter", "click"])
def test_arrows_never_change_a_score(open_page, study, student, first):
    sit(study, student)
    designs.close_study(study)
    page = open_page(add_raters(study.panel)[0].user, url("rate", study))
    expect(page.locator("#changes li")).to_have_count(2)
    page.keyboard.type("yy")
    if first == "Enter":
        page.keyboard.press("Enter")
        expect(page.get_by_text("Give the answer a score")).to_be_visible()
    else:
        page.get_by_text("Copied, or the meaning is lost").click()
    for key in ["2", "ArrowUp", "Shift+ArrowDown", "Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_text("You have rated everything")).to_be_visible()
    assert Rating.objects.get().score == 2


def test_suggestions_are_scored_by_keyboard(open_page, teacher, study):
    comparison = create_comparison(
        teacher, title="T", methods=["pivot"], phrases=[read_marks("[important]")], pins=study.pins
    )
    while fetch_next_phrase(comparison.pk):
        pass
    page = open_page(add_raters(comparison.panel)[0].user, f"{comparison.get_absolute_url()}score/")
    shown = page.locator("#scores legend").all_inner_texts()
    page.keyboard.type("201\n")
    expect(page.get_by_text("You have rated everything")).to_be_visible()
    assert dict(Verdict.objects.values_list("candidate__text", "score")) == dict(
        zip(shown, [2, 0, 1], strict=True)
    )
