"""The editor in stock Firefox, whose undo history and selection events are not Chromium's."""

import os
import shutil
import socket

import pytest
from marionette_driver import By, Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from prefer_web.writing.models import Lookup
from tests.support.browser import wait_for_last_requests
from tests.support.people import PASSWORD

FIREFOX = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = pytest.mark.skipif(not FIREFOX, reason="Firefox is not installed.")


class Editor:
    def __init__(self, firefox, essay):
        self.firefox, self.essay = firefox, essay

    def until(self, condition):
        return Wait(self.firefox, timeout=60).until(lambda _: condition())

    def find(self, selector):
        def shown():
            found = self.firefox.find_elements(By.CSS_SELECTOR, selector)
            return next((each for each in found if each.is_displayed()), None)

        return self.until(shown)

    def press(self, *keys):
        actions = self.firefox.actions.sequence("key", "keyboard")
        for key in keys:
            actions.key_down(key)
        for key in reversed(keys):
            actions.key_up(key)
        actions.perform()

    def use_last_word(self):
        self.press(Keys.SHIFT, Keys.ARROW_LEFT)
        self.find("#panel .use").click()

    def stored(self):
        self.find("#save-state .saved")
        self.essay.refresh_from_db()
        text = self.essay.text
        return text, [text[each["start"] : each["end"]] for each in self.essay.accepted]


@pytest.fixture
def editor(phrases_worker, live_server, student, tmp_path):
    essay = student.essays.create(title="Test")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = {"headless": True, "workspace": str(tmp_path), "gecko_log": str(tmp_path / "log")}
    firefox = Marionette(app="fxdesktop", bin=FIREFOX, port=port, **options)
    try:
        firefox.start_session()
        firefox.navigate(live_server.url + essay.get_absolute_url())
        editor = Editor(firefox, essay)
        editor.find("[name=username]").send_keys("student")
        editor.find("[name=password]").send_keys(PASSWORD + Keys.ENTER)
        editor.until(lambda: firefox.find_elements(By.CSS_SELECTOR, ".layer"))
        yield editor
    finally:
        firefox.cleanup()
        wait_for_last_requests()


def test_write_use_undo_redo_rename_and_reload(editor):
    editor.find("#essay").send_keys("𠮷 It is big")
    editor.use_last_word()
    editor.find("#essay").send_keys(" and important")
    editor.use_last_word()
    both = ("𠮷 It is large and crucial", ["large", "crucial"])
    assert editor.stored() == both

    editor.press(Keys.CONTROL, "z")
    assert editor.stored() == ("𠮷 It is large and important", ["large"])
    editor.press(Keys.CONTROL, "z")
    editor.press(Keys.CONTROL, "z")
    assert editor.stored() == ("𠮷 It is big", [])
    for _ in range(3):
        editor.press(Keys.CONTROL, Keys.SHIFT, "z")
    assert editor.stored() == both
    assert Lookup.objects.count() == 2

    editor.firefox.refresh()
    editor.find("#essay").send_keys(" and big")
    editor.use_last_word()
    editor.find("#title").send_keys(" two")
    editor.find("#panel .undo").click()
    assert editor.stored() == (f"{both[0]} and big", both[1])
    assert (editor.essay.title, Lookup.objects.count()) == ("Test two", 3)
