import os
import signal

import pytest
from playwright.sync_api import expect

from prefer_web.writing.models import Lookup
from tests.support.browser import PHONE


def test_point_to_preview_click_to_apply_and_undo_once(open_editor):
    editor = open_editor("Important things take time.")
    editor.page.mouse.dblclick(*editor.point_at("Important"))
    editor.offers.first.hover()
    expect(editor.page.locator(".previewing .layer")).to_have_text("Crucial things take time.")
    expect(editor.text).to_have_value("Important things take time.")

    editor.offers.first.click()
    assert editor.stored() == "Crucial things take time."
    assert Lookup.objects.get().accepted["text"].lower() == "crucial"

    editor.page.keyboard.press("Control+z")
    expect(editor.text).to_have_value("Important things take time.")
    assert editor.helped() == []
    assert Lookup.objects.get().accepted is None


def test_undo_leaves_what_was_typed_before(open_editor):
    editor = open_editor()
    editor.type_at_end("It is big")
    editor.select("big")
    editor.offers.first.click()
    editor.panel.get_by_role("button", name="Undo").click()
    expect(editor.text).to_have_value("It is big")


def test_keyboard_alone_and_a_half_selected_word(open_editor):
    editor = open_editor("The dog is big")
    editor.text.press("Control+End")
    editor.page.keyboard.press("Shift+ArrowLeft")
    expect(editor.panel.get_by_role("status")).to_contain_text("2 suggestions for big")
    expect(editor.page.locator(".layer .selected")).to_have_text("big")
    for key in ("Tab", "ArrowDown", "Enter"):
        editor.page.keyboard.press(key)
    expect(editor.text).to_have_value("The dog is huge")
    expect(editor.text).to_be_focused()


@pytest.mark.parametrize(
    ("text", "words", "result"),
    [
        ("👍🏿 𠮷 big!", "big", "👍🏿 𠮷 large!"),
        (
            "\r\n  One.\r\n\r\n\tTwo.\r\n\r\n  It is big. ",
            "big",
            "\n  One.\n\n\tTwo.\n\n  It is large. ",
        ),
        ("“So\u00a0im\u00adportant” ﬁ", "im\u00adportant", "“So\u00a0crucial” ﬁ"),
        ("We ﬁnd it ｂｉｇ.", "ﬁnd", "We discover it ｂｉｇ."),
        ("We ﬁnd it ｂｉｇ.", "ｂｉｇ", "We ﬁnd it large."),
    ],
    ids=["astral", "indented CRLF", "soft hyphen", "ligature", "full width"],
)
def test_odd_characters_do_not_shift_the_span_or_change_the_essay(open_editor, text, words, result):
    editor = open_editor(text)
    editor.select(words)
    editor.offers.first.click()
    assert editor.stored() == result


def test_a_name_after_astral_characters_is_what_is_looked_up(open_editor):
    editor = open_editor("👍🏿 𠮷 John!")
    editor.select("John")
    expect(editor.phrase).to_have_text("John")


def test_a_slower_earlier_answer_does_not_replace_a_later_one(open_editor):
    editor = open_editor("It is big and important.")
    held = editor.hold("**/look-up/")
    editor.select("big")
    editor.wait_until(lambda: held)
    slow = held[0].fetch()
    editor.select("important")
    editor.wait_until(lambda: len(held) == 2)
    held[1].continue_()
    expect(editor.phrase).to_have_text("important")
    held[0].fulfill(response=slow)
    editor.offers.first.click()
    assert editor.stored() == "It is big and crucial."


def test_typing_withdraws_suggestions_shown_or_on_their_way(open_editor):
    editor = open_editor("It is big.")
    editor.select("big")
    expect(editor.offers).to_have_count(2)
    editor.page.keyboard.type("important")
    expect(editor.offers).to_have_count(0)

    held = editor.hold("**/look-up/")
    editor.select("important")
    editor.wait_until(lambda: held)
    late = held[0].fetch()
    editor.page.keyboard.type("small")
    held[0].fulfill(response=late)
    assert editor.stored() == "It is small."
    expect(editor.offers).to_have_count(0)


def test_nothing_redraws_or_submits_during_composition(open_editor):
    editor = open_editor("It is big.")
    editor.text.press("Control+End")
    input_method = editor.page.context.new_cdp_session(editor.page)
    for typed in ("ni", "ni hao"):
        composition = {"text": typed, "selectionStart": 0, "selectionEnd": len(typed)}
        input_method.send("Input.imeSetComposition", composition)
    editor.stored()
    expect(editor.page.locator(".layer")).to_have_text("It is big.")
    assert not Lookup.objects.exists()
    input_method.send("Input.insertText", {"text": "你好"})
    expect(editor.page.locator(".layer")).to_have_text("It is big.你好")
    assert editor.stored() == "It is big.你好"

    title = editor.page.get_by_label("Title")
    title.focus()
    title.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    expect(title).to_be_focused()


def test_on_a_phone_the_panel_opens_below_and_clear_of_the_selection(open_editor):
    editor = open_editor("One line.\n" * 14 + "It is big.", **PHONE)
    editor.select("big")
    expect(editor.offers.first).to_be_in_viewport(ratio=1)
    words = editor.page.locator(".layer .selected").bounding_box()
    assert 0 < words["y"] < editor.panel.bounding_box()["y"] - words["height"] - 60
    assert editor.page.evaluate("document.documentElement.scrollWidth") == 360
    editor.offers.first.tap()
    assert editor.stored().endswith("It is large.")


def test_nothing_found_offers_a_nearby_span(open_editor):
    editor = open_editor("The zonk is big now.")
    editor.select("zonk")
    expect(editor.panel).to_contain_text("nothing good enough")
    editor.panel.get_by_role("button", name="Try “big”").click()
    editor.offers.first.click()
    expect(editor.text).to_have_value("The zonk is large now.")


def test_evidence_opens_and_the_paraphrase_goes_to_the_phrasebook(open_editor):
    editor = open_editor("Schools play an important role.")
    editor.select("play an important role")
    editor.open_evidence("play a key role")
    for shown in ("起關鍵作用", "play a key role in + -ing", "2 times", "Invented, page 1"):
        expect(editor.panel).to_contain_text(shown)
    editor.panel.get_by_role("button", name="Save to phrasebook").click()
    expect(editor.panel).to_contain_text("Saved in your phrasebook")
    editor.page.goto("/phrasebook/")
    expect(editor.page.get_by_role("main")).to_contain_text("you wrote: play an important")


def test_writing_goes_on_when_no_worker_answers(open_editor, phrases_worker, monkeypatch):
    monkeypatch.setattr("prefer_web.runtime.workers.ask.__kwdefaults__", {"timeout": 0.5})
    editor = open_editor("It is big.")
    os.kill(phrases_worker.pid, signal.SIGSTOP)
    try:
        editor.select("big")
        expect(editor.panel.locator(".results")).to_contain_text("not available right now")
        editor.type_at_end(" Yes.")
        assert editor.stored() == "It is big. Yes."
    finally:
        os.kill(phrases_worker.pid, signal.SIGCONT)


def test_search_box(open_page, student, phrases_worker):
    page = open_page(student, "/search/")
    box = page.get_by_label("Word or phrase")
    box.fill("a b c d e f g h i")
    box.press("Enter")
    expect(page.locator("#results")).to_contain_text("8 words or fewer")
    box.fill("zonk and blorp and zonk and big")
    box.press("Enter")
    page.get_by_role("button", name="Try “big”").click()
    expect(page.locator(".offer .words")).to_contain_text(["large", "huge"])


def test_underlines_follow_typing_and_lead_to_suggestions(open_editor):
    editor = open_editor("👍 Important dogs, important cats, important rats.")
    editor.page.get_by_role("button", name="Show where to look").click()
    repeated = editor.page.locator(".layer .repeated")
    expect(repeated).to_have_text(["important"])
    editor.text.press("Control+Home")
    editor.page.keyboard.type("Look! ")
    editor.page.get_by_role("button", name="Go to the next one").click()
    expect(editor.phrase).to_have_text("important")
    editor.page.keyboard.press("Escape")
    box = repeated.bounding_box()
    editor.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    editor.offers.first.click()
    expect(editor.text).to_have_value("Look! 👍 Important dogs, important cats, crucial rats.")


def test_examples_that_cannot_be_fetched_say_so_in_their_place(open_editor):
    editor = open_editor("It is big.")
    editor.select("big")
    expect(editor.offers).to_have_count(2)
    editor.page.context.set_offline(True)
    editor.open_evidence("large")
    expect(editor.panel.get_by_role("alert")).to_be_in_viewport()
    expect(editor.panel.get_by_text("Looking…").filter(visible=True)).to_have_count(0)
    editor.page.context.set_offline(False)
    editor.open_evidence("large")
    editor.open_evidence("large")
    expect(editor.panel.get_by_role("button", name="Save to phrasebook")).to_be_visible()
    expect(editor.panel.get_by_role("alert")).to_have_count(0)
