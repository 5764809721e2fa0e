from datetime import datetime, timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from prefer_web.studies import designs
from prefer_web.studies.comparisons.candidates import create_comparison, fetch_next_phrase
from prefer_web.studies.models import Answer, Attempt, Rating, Verdict
from prefer_web.studies.participation import attempts
from prefer_web.studies.targets import read_marks
from tests.support.studies import add_raters, pass_time, sit, start, url


@pytest.fixture
def test_page(open_page, study, student):
    start(study, student)
    page = open_page(student, url("test", study, "pre"))
    expect(page.get_by_role("timer")).to_contain_text(":")
    return page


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
    attempts.give_extra_time(study, student, 15)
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
