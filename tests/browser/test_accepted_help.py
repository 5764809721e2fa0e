"""The record of accepted help follows the text, whatever is done to it."""

import pytest
from playwright.sync_api import expect

from prefer_web.writing.models import Lookup

TEXT = "👍🏿 It is big. Sleep is important."
BOTH = [("big", "large"), ("important", "crucial")]


def used():
    return sorted(Lookup.objects.exclude(accepted_rank=None).values_list("phrase", flat=True))


@pytest.fixture
def editor(open_editor):
    editor = open_editor(TEXT)
    editor.use("big")
    editor.use("important")
    return editor


def test_undo_and_redo_any_number_of_times_and_neither_looks_anything_up(editor):
    editor.type_at_end("!")
    for key, helped in [
        ("Control+z", BOTH),
        ("Control+z", BOTH[:1]),
        ("Control+z", []),
        ("Control+Shift+z", BOTH[:1]),
        ("Control+Shift+z", BOTH),
    ]:
        editor.page.keyboard.press(key)
        assert editor.helped() == helped
        assert used() == [original for original, _ in helped]
    assert Lookup.objects.count() == 2
    expect(editor.offers).to_have_count(0)


def test_the_undo_button_leaves_a_title_that_was_typed_since(editor):
    title = editor.page.get_by_label("Title")
    title.press("End")
    editor.page.keyboard.type(" of mine")
    editor.panel.get_by_role("button", name="Undo").click()
    assert editor.helped() == BOTH[:1]
    assert (editor.essay.title, editor.essay.text) == ("Test of mine", TEXT.replace("big", "large"))
    assert Lookup.objects.count() == 2


def test_the_undo_button_can_be_redone_and_the_words_looked_up_again(editor):
    editor.panel.get_by_role("button", name="Undo").click()
    assert editor.helped() == BOTH[:1]
    editor.page.keyboard.press("Control+Shift+z")
    assert editor.helped() == BOTH
    editor.page.keyboard.press("Control+z")
    editor.page.mouse.dblclick(*editor.point_at("important"))
    expect(editor.phrase).to_have_text("important")


def test_words_typed_back_after_a_reload_are_the_writer_s_own(editor):
    editor.stored()
    editor.page.reload()
    editor.put_cursor(". Sleep")
    for _ in "large":
        editor.page.keyboard.press("Backspace")
    editor.page.keyboard.type("big and large")
    assert (editor.helped(), used()) == (BOTH[1:], ["important"])


def test_words_that_are_cut_and_pasted_keep_their_mark_and_the_writer_s_own_get_none(editor):
    editor.type_at_end(" Mine is large.")
    editor.select("It is large. ")
    editor.page.keyboard.press("Control+x")
    assert editor.helped() == [("big", None), BOTH[1]]
    editor.page.reload()
    editor.type_at_end(" ")
    editor.page.keyboard.press("Control+v")
    assert editor.helped() == BOTH
    assert editor.essay.accepted[0]["start"] == editor.essay.text.rindex("large")


def test_help_taken_while_offline_is_recorded_with_the_text(open_editor):
    editor = open_editor(TEXT)
    editor.select("big")
    expect(editor.offers).to_have_count(2)
    editor.page.context.set_offline(True)
    editor.offers.first.click()
    editor.expect_state("Not saved")
    assert used() == []
    editor.page.context.set_offline(False)
    assert (editor.helped(), used()) == (BOTH[:1], ["big"])


def test_each_window_s_and_each_version_s_text_has_its_own_record(open_editor):
    first = open_editor(TEXT)
    second = open_editor(essay=first.essay)
    first.use("big")
    first.stored()
    second.use("important")
    second.page.get_by_role("button", name="Keep this text").click()
    assert (second.helped(), used()) == (BOTH[1:], ["important"])

    second.page.goto(f"{first.essay.get_absolute_url()}versions/")
    version = second.page.locator(".card", has_text="It is large")
    version.locator("summary").click()
    version.get_by_role("button").click()
    assert (second.helped(), used()) == (BOTH[:1], ["big"])


# Every character carries a label, which tells where accepted words truly are.
RANDOM_EDITS = """async (seed) => {
    const { AcceptedHelp } = await import("/static/js/editor/accepted.js");
    const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
    const letter = () => ["a", "b", " ", "𠮷"][random(4)];
    const letters = (length, label) => Array.from({ length }, () => [letter(), label]);
    const textOf = (cells) => cells.map(([letter]) => letter).join("");
    const states = [letters(30, 0)];
    const help = new AcceptedHelp(textOf(states[0]), "[]");
    const faults = [];
    let at = 0, checked = 0;
    for (let step = 1; step < 400; step++) {
        const cells = states[at], place = random(cells.length + 1), action = random(6);
        const inside = cells[place - 1]?.[1] && cells[place - 1][1] === cells[place]?.[1];
        if (action < 2) {
            const direction = action ? 1 : -1;
            if (!states[at + direction]) continue;
            help.follow(textOf(states[(at += direction)]), { direction });
        } else if (!inside) {
            const deletes = action === 2 && cells[place]?.[1] === 0;
            const added = deletes ? [] : letters(1 + random(5), action === 3 ? step : 0);
            const next = cells.toSpliced(place, deletes ? 1 : 0, ...added);
            const start = textOf(cells.slice(0, place)).length, replacement = textOf(added);
            states.splice(++at, Infinity, next);
            help.follow(textOf(next), { cursor: start + replacement.length });
            if (action === 3) help.add({ source: step, original: "x", replacement }, start);
        }
        const labels = states[at].map(([, label]) => label);
        const truth = [...new Set(labels)].filter(Boolean).sort((a, b) => a - b)
            .map((label) => [label, labels.indexOf(label), labels.lastIndexOf(label) + 1]);
        const record = JSON.parse(help.json).map(({ source, start, end }) => [source, start, end]);
        if (String(truth) !== String(record)) faults.push(step);
        checked += truth.length;
    }
    return [faults, checked > 0];
}"""


def test_places_stay_exact_through_random_edits_among_repeated_letters(open_editor):
    page = open_editor().page
    assert [page.evaluate(RANDOM_EDITS, seed) for seed in range(1, 9)] == [[[], True]] * 8
