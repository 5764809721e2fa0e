"""The essay editor, driven as a student would."""

import json

import pytest
from playwright.sync_api import expect

from prefer_web.writing.models import Essay


def entry(text, original, replacement, *, kind="phrase", source=1, rank=0):
    """An entry of the record of accepted help, for the last such words in `text` if it has them."""
    start = text.rfind(replacement)
    place = (None, None) if start < 0 else (start, start + len(replacement))
    words = {"original": original, "replacement": replacement, "before": "", "after": ""}
    return {
        "kind": kind,
        "source": source,
        "rank": rank,
        "start": place[0],
        "end": place[1],
    } | words


def save(client, essay, text, *, accepted=None, **fields):
    """As the page saves a draft."""
    fields = {"title": "Mine", "revision": 0, "window": "a", "sequence": 1, "text": text} | fields
    if accepted is not None:
        fields["accepted"] = json.dumps(accepted)
    response = client.post(f"/essays/{essay.pk}/save/", fields)
    essay.refresh_from_db()
    return response


class Editor:
    def __init__(self, page, essay):
        self.page, self.essay = page, essay
        self.text = page.get_by_label("Your essay")
        self.panel = page.get_by_role("region", name="Paraphrases")
        self.offers = self.panel.locator(".use")
        self.phrase = self.panel.locator(".phrase")

    def select(self, words):
        """With no pointer or key events, which is all that a long press gives a page."""
        self.text.evaluate(
            """(text, words) => {
                const start = text.value.lastIndexOf(words);
                text.focus();
                text.setSelectionRange(start, start + words.length);
            }""",
            words,
        )

    def put_cursor(self, before):
        self.text.evaluate(
            """(text, words) => {
                text.focus();
                text.selectionStart = text.selectionEnd = text.value.indexOf(words);
            }""",
            before,
        )

    def use(self, words):
        """Takes the first suggestion for some words."""
        self.select(words)
        expect(self.phrase).to_have_text(words)
        self.offers.first.click()

    def point_at(self, words):
        """The middle of some words on the screen."""
        return self.page.locator(".layer").evaluate(
            """(layer, words) => {
                const walker = document.createTreeWalker(layer, NodeFilter.SHOW_TEXT);
                while (walker.nextNode() && !walker.currentNode.data.includes(words));
                const start = walker.currentNode.data.indexOf(words), range = new Range();
                range.setStart(walker.currentNode, start);
                range.setEnd(walker.currentNode, start + words.length);
                const box = range.getBoundingClientRect();
                return [box.x + box.width / 2, box.y + box.height / 2];
            }""",
            words,
        )

    def open_evidence(self, paraphrase):
        self.panel.locator(".offer", has_text=paraphrase).locator("summary").click()

    def type_at_end(self, text):
        self.text.press("Control+End")
        self.page.keyboard.type(text)

    def expect_state(self, state):
        expect(self.page.locator("#save-state > :visible")).to_have_text(state)

    def stored(self):
        self.expect_state("Saved")
        self.essay.refresh_from_db()
        return self.essay.text

    def helped(self):
        """The stored record of accepted help: the words before, and what stands in their place."""
        text = self.stored()
        return [
            (each["original"], None if each["start"] is None else text[each["start"] : each["end"]])
            for each in self.essay.accepted
        ]

    def hold(self, pattern):
        """Requests that match wait in the returned list until the test lets them go on."""
        held = []
        self.page.route(pattern, lambda route: held.append(route))
        return held

    def wait_until(self, condition):
        for _ in range(400):
            if condition():
                return
            self.page.wait_for_timeout(50)
        raise AssertionError("The condition never held.")


@pytest.fixture
def open_editor(open_page, student, phrases_worker):
    def open_editor(text="", essay=None, **options):
        essay = essay or Essay.objects.create(owner=student, title="Test", text=text)
        return Editor(open_page(student, essay.get_absolute_url(), **options), essay)

    return open_editor
