from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.builds import shared_store
from tests.support.corpus import sentence_pairs
from tests.support.workers import running_worker

BUILD = {"timeout": 120_000}


def test_an_admin_uploads_a_corpus_tries_it_and_switches_it_on(open_page, admin, phrases_worker):
    files = [
        {"name": name, "mimeType": "text/plain", "buffer": "\n".join(side).encode()}
        for name, side in zip("ab", zip(*sentence_pairs(200), strict=True), strict=True)
    ]
    with shared_store() as store, running_worker("library"):
        page = open_page(admin, "/library/")
        page.get_by_role("link", name="Add a source").click()
        page.get_by_label("Files").set_input_files(files)
        page.get_by_label("Name").fill("Home/Talk")
        page.get_by_role("button", name="Upload and preview").click()
        expect(page.get_by_role("alert")).to_contain_text("letters from a to z")
        page.get_by_label("Name").fill("Home talk")
        page.get_by_role("button", name="Upload and preview").click()
        expect(page.get_by_text("Parallel text: English – Spanish")).to_be_visible(**BUILD)
        page.get_by_role("button", name="Build it").click()
        expect(page.get_by_text("Students get it once you switch it on")).to_be_visible(**BUILD)
        assert "home-talk" not in store.current().versions

        page.get_by_role("link", name="Try it").click()
        page.get_by_label("Phrase").fill("cheap chair")
        page.get_by_role("button", name="Look up").click()
        expect(page.locator(".facts")).to_contain_text("silla barata")
        page.get_by_label("Phrase").fill("purchased")
        page.get_by_role("button", name="Look up").click()
        expect(page.locator(".graph svg")).to_contain_text("bought")
        expect(page.locator(".rankings table", has_text="bought")).to_have_count(3)

        page.get_by_role("link", name="Sources").click()
        page.get_by_role("button", name="Switch on Home talk").click()
        expect(page.get_by_text("Home talk is on")).to_be_visible()
        # The same worker, never restarted, now answers from the new source.
        phone = open_page(admin, "/library/try/?phrase=purchased", **PHONE)
        expect(phone.locator(".rankings")).to_contain_text("bought")
        assert phone.evaluate("document.documentElement.scrollWidth") <= 360
