"""A course on 127.0.0.1 frames Prefer on localhost: two sites, to a browser."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from prefer_web.assignments.models import Assignment
from prefer_web.classes.models import Classroom
from tests.support.assignments import give_back, hand_in_text
from tests.support.browser import PHONE
from tests.support.platform import INSTRUCTOR, LEARNER
from tests.support.workers import running_worker


def block_third_party_cookies(page):
    controls = {
        "enableThirdPartyCookieRestriction": True,
        "disableThirdPartyCookieMetadata": True,
        "disableThirdPartyCookieHeuristics": True,
    }
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.setCookieControls", controls)
    return page


def test_from_registration_to_a_mark_in_the_gradebook(
    unregistered_platform, open_page, live_server, admin
):
    platform = unregistered_platform
    platform.know_tool(live_server.url)

    def framed(page, address):
        block_third_party_cookies(page).goto(f"{platform.url}/frame?{urlencode({'src': address})}")
        return page.frame_locator("iframe")

    def opened(page, *who, **how):
        frame = framed(page, platform.login_url(*who, **how))
        with page.context.expect_page() as window:
            frame.get_by_role("link", name="Open Prefer in a new window").click()
        return window.value

    with running_worker("library"):
        page = open_page(admin, "/lti/platforms/")
        page.get_by_role("button", name="Make the link").click()
        asked = urlencode({"openid_configuration": f"{platform.url}/configuration"})
        frame = framed(page, f"{page.get_by_label('Registration link').input_value()}?{asked}")
        expect(frame.get_by_role("heading")).to_have_text("Prefer is registered")
        assert not page.frames[1].evaluate("document.hasStorageAccess()")
        headers = page.request.get("/classes/").headers
        assert "frame-ancestors 'none'" in headers["content-security-policy"]
        assert headers["x-frame-options"] == "DENY"

        platform.people = [{"user_id": name, "name": name, "roles": [LEARNER]} for name in "ABC"]
        course_page = open_page(None, "/sign-in/")
        chooser = opened(course_page, "ng", INSTRUCTOR, name="Ms Ng", choose=True)
        expect(chooser.get_by_text("has no assignments or studies yet")).to_be_visible()
        classroom = Classroom.objects.get()
        bees = Assignment.objects.create(
            classroom=classroom, teacher=classroom.teacher, title="Bees", max_mark=10
        )
        chooser.get_by_role("link", name="Refresh this list").click()
        with chooser.expect_event("close"):
            chooser.get_by_role("button", name="Choose").click(no_wait_after=True)
        expect(course_page.frame_locator("iframe").get_by_text("link is added")).to_be_visible()

        phone = opened(open_page(None, "/sign-in/", **PHONE), "A", LEARNER, link=platform.links[0])
        expect(phone.get_by_role("heading", name="Bees")).to_be_visible()
        student = classroom.members.get(student__identities__subject="A").student
        give_back(hand_in_text(bees, student), mark=7)

        teacher = opened(course_page, "ng", INSTRUCTOR)
        teacher.get_by_role("link", name="Course", exact=True).click()
        expect(teacher.get_by_text("Sent: 1. Waiting: 0. Failed: 0.")).to_be_visible()
        expect(teacher.get_by_text("was last fetched")).to_be_visible()
    assert [(score["userId"], score["scoreGiven"]) for _, score in platform.scores] == [("A", 7)]
    assert classroom.members.count() == 3
