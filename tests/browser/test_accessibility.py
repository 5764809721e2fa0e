"""axe-core on every main page: light on a desktop, and dark at 360 px."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.editor import Editor

PAGES = {
    None: "accounts:sign_in classes:join accounts:invitation",
    "student": """writing:essays writing:versions writing:search_page writing:history
        classes:classes writing:hand_in_essay accounts:profile accounts:delete
        practice:phrasebook practice:home
        library:credits studies:list studies:take_part writing:storage writing:home
        assignments:assignment assignments:compare""",
    "prefer arm": "studies:test",
    "thesaurus arm": "studies:test",
    "rater": "studies:rate_answer studies:score_phrase",
    "teacher": """classes:classes classes:class classes:class_settings writing:class_phrases
        practice:new_list practice:progress
        writing:class_essays writing:hand_in studies:list studies:new studies:overview
        studies:design studies:raters studies:adjudicate studies:results studies:export
        studies:comparison_new studies:comparison assignments:new assignments:assignment""",
    "admin": """accounts:people operations:status library:index library:source library:add
        library:job library:try library:blocked writing:missed classes:handover""",
}


def faults(page):
    violations = Axe().run(page).response["violations"]
    found = [
        f"{page.url}: {violation['id']} at {violation['nodes'][0]['target']}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    ]
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        found.append(f"{page.url} is wider than the screen")
    return found


@pytest.mark.parametrize(
    "options", [{}, PHONE | {"color_scheme": "dark"}], ids=["desktop", "phone"]
)
def test_nothing_serious_on_any_main_page(school, open_page, options):
    found = []
    for who, names in PAGES.items():
        page = open_page(school.people.get(who), "/sign-in/", **options)
        for name in names.split():
            assert page.goto(school.path(name)).ok, name
            found += faults(page)

    editor = Editor(
        open_page(school.people["student"], school.path("writing:editor"), **options), None
    )
    editor.select("play an important role")
    editor.open_evidence("play a key role")
    expect(editor.panel).to_contain_text("What comes next")
    assert found + faults(editor.page) == []
