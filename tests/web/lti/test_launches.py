import json
import time

import jwt
import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from paraphrase_engine.errors import InputError
from prefer_web.accounts.models import Role, User
from prefer_web.classes.models import Classroom
from prefer_web.lti.links import link_class
from prefer_web.lti.models import HANDSHAKE_LIFETIME, Handshake, Identity, Platform
from prefer_web.lti.protocol import connections
from tests.support.people import PASSWORD, make_user
from tests.support.platform import INSTRUCTOR, LEARNER, LTI, ROLES, TRICKLE, private_key


def launched(platform, *who, **how):
    browser = Client()
    response = platform.launch(browser, *who, **how)
    assert response.status_code == 302, response.text
    return browser, get_user(browser)


def resigned(form, key="first", algorithm="RS256", **changes):
    """A change to None drops the claim."""
    claims = jwt.decode(form["id_token"], options={"verify_signature": False}) | changes
    claims = {name: value for name, value in claims.items() if value is not None}
    header = {"kid": jwt.get_unverified_header(form["id_token"])["kid"]}
    secret = private_key(key) if algorithm == "RS256" else key
    return form | {"id_token": jwt.encode(claims, secret, algorithm, header)}


def refusal(response):
    assert response.status_code == 403 and "sessionid" not in response.cookies
    assert "tell your admin" in response.text
    return response.context["refusal"].cause


def test_an_instructor_makes_the_class_and_a_learner_joins_it(platform, client):
    early = platform.launch(Client(), "mei", LEARNER)
    assert "Ask your teacher to open Prefer" in early.text and not User.objects.exists()
    landing = platform.launch(client, "ng", INSTRUCTOR, name="Ms Ng")
    classroom = Classroom.objects.get()
    assert (classroom.name, landing.url) == ("Course eng", classroom.get_absolute_url())
    number = {LTI + "lis": {"person_sourcedid": "0042"}}
    for _again in range(2):
        browser, mei = launched(platform, "mei", LEARNER, name="林 美", **number)
    member = classroom.members.get()
    assert (member.student, str(member), member.number) == (mei, "林 美", "0042")
    assert not mei.has_usable_password() and not get_user(client).may_reset(mei)
    assert browser.get(classroom.get_absolute_url()).status_code == 404


def test_identity_is_issuer_and_subject_alone(platform, course, admin):
    alike = {"name": "admin", "email": "admin@example.org", "preferred_username": "admin"}
    Identity.objects.create(issuer="https://other.example", subject="a", user=make_user("other"))
    users = {launched(platform, subject, LEARNER, **alike)[1] for subject in ("a", "A", "a")}
    assert len(users) == 2 and admin not in users
    assert "other" not in {user.username for user in users}


@pytest.mark.parametrize(
    ("roles", "expected"),
    [
        (["Instructor"], "teacher"),
        ([f"{ROLES}membership/Instructor#TeachingAssistant"], "teacher"),
        ([f"{ROLES}system/person#Administrator", INSTRUCTOR], "teacher"),
        ([f"{ROLES}institution/person#Instructor", LEARNER], "student"),
        ([f"{ROLES}membership/Learner#Instructor"], "student"),
        ([f"{ROLES}membership#Mentor"], None),
        ([f"{ROLES}institution/person#Administrator", f"{ROLES}system/person#SysAdmin"], None),
    ],
)
def test_only_roles_in_the_course_count(platform, course, roles, expected):
    response = platform.launch(Client(), "someone", *roles)
    user = User.objects.filter(identities__subject="someone").first()
    assert (user and user.role) == expected
    assert course.classroom.teachers.count() == 1 + (expected == "teacher")
    assert expected or refusal(response) == "role"


def test_roles_come_from_each_course_and_each_launch(platform, course):
    eng = course.classroom
    launched(platform, "sam", LEARNER)
    browser, sam = launched(platform, "sam", INSTRUCTOR, course="intro")
    assert [str(each) for each in sam.taught_classes.all()] == ["Course intro"]
    assert browser.get(eng.get_absolute_url()).status_code == 404
    page = browser.get(reverse("classes:classes")).text
    assert "Course intro" in page and "Course eng" in page

    browser, _ng = launched(platform, "ng", LEARNER)
    assert browser.get(eng.get_absolute_url()).status_code == 404
    browser, _ng = launched(platform, "ng", INSTRUCTOR)
    assert browser.get(eng.get_absolute_url()).status_code == 200
    assert [member.student for member in eng.members.all()] == [sam]


def test_an_archived_class_lets_in_only_those_who_are_in_it(platform, course):
    launched(platform, "mei", LEARNER)
    Classroom.objects.update(archived=True)
    launched(platform, "mei", LEARNER)
    assert "archived" in platform.launch(Client(), "new", LEARNER).text
    assert User.objects.count() == 2


def test_every_wrong_token_is_refused_with_its_cause(platform, client):
    now = int(time.time())
    wrong = [
        ("expired", {"exp": now - 5, "iat": now - 65}),
        ("expired", {"iat": now + 3600, "exp": now + 3660}),
        ("request", {"exp": None}),
        ("signature", {"key": "second"}),
        ("signature", {"key": None, "algorithm": "none"}),
        ("signature", {"key": "s" * 32, "algorithm": "HS256"}),
        ("audience", {"aud": "another"}),
        ("audience", {"aud": [platform.client_id, "another"]}),
        ("audience", {"azp": "another"}),
        ("issuer", {"iss": "https://other.example"}),
        ("audience", {"aud": "\ud800"}),
        ("nonce", {"nonce": "another"}),
        ("nonce", {"nonce": None}),
        ("deployment", {LTI + "deployment_id": "another"}),
        ("target", {LTI + "target_link_uri": "https://other.example/lti/launch/"}),
        ("target", {LTI + "target_link_uri": "http://testserver.example/"}),
        ("target", {LTI + "target_link_uri": "http://other.example\\@testserver/"}),
        ("course", {LTI + "context": None}),
        ("request", {LTI + "context": ["eng"]}),
        ("request", {LTI + "version": "1.1"}),
        ("request", {LTI + "message_type": "DataPrivacyLaunchRequest"}),
        ("request", {"sub": None}),
        ("request", {"sub": "x" * 256}),
    ]
    for cause, changes in wrong:
        form = resigned(platform.form(client, "ng", INSTRUCTOR), **changes)
        assert refusal(platform.post(client, form)) == cause, changes
    for token in ("", "a.b.c", "W10.W10.", "\0"):
        form = platform.form(client, "ng", INSTRUCTOR) | {"id_token": token}
        assert refusal(platform.post(client, form)) == "request"
    assert not User.objects.exists()
    slightly_ahead = resigned(platform.form(client, "ng", INSTRUCTOR), iat=now + 60)
    assert platform.post(client, slightly_ahead).status_code == 302


def test_a_launch_works_once_in_the_browser_that_began_it(platform, client):
    first, second, late = (platform.form(client, "ng", INSTRUCTOR) for _tab in range(3))
    assert refusal(platform.post(Client(), first)) == "state"
    assert refusal(platform.post(client, first | {"state": "another"})) == "replay"
    assert platform.post(client, first).status_code == 302
    assert refusal(platform.post(client, first)) == "replay"
    assert refusal(platform.post(client, first | {"state": second["state"]})) == "nonce"
    Handshake.objects.update(made_at=timezone.now() - HANDSHAKE_LIFETIME)
    assert refusal(platform.post(client, late)) == "replay"
    assert refusal(client.post(reverse("lti:launch"), {"error": "login_required"})) == "denied"


def test_a_login_needs_a_registered_platform_and_a_target_here(platform, client):
    url = platform.login_url("ng", INSTRUCTOR)
    assert refusal(client.get(url.replace("prefer-client", "another"))) == "platform"
    outside = platform.login_url("ng", link={"url": "https://other.example/"})
    assert refusal(client.get(outside)) == "target"
    assert client.post("/lti/login/", {"iss": platform.url, "login_hint": "ng"}).status_code == 302
    Platform.objects.all().delete()
    assert refusal(client.get(url)) == "platform"
    assert client.get(reverse("lti:keyset")).status_code == 404


def test_behind_https_the_state_cookie_survives_another_site_s_post(platform, client, settings):
    settings.PUBLIC_URL = "https://prefer.example"
    response = client.post("/lti/login/", {"iss": platform.url, "login_hint": "ng"})
    (cookie,) = response.cookies.values()
    assert (cookie["samesite"], cookie["secure"], cookie["httponly"]) == ("None", True, True)


def test_keys_are_kept_until_the_platform_changes_them(platform, course):
    launched(platform, "ng", INSTRUCTOR)
    assert [path for path, _body in platform.requests] == ["/keyset"]
    platform.use_key("second")
    launched(platform, "ng", INSTRUCTOR)
    platform.use_key("first")
    withdrawn = platform.form(browser := Client(), "ng", INSTRUCTOR)
    platform.use_key("second")
    assert refusal(platform.post(browser, withdrawn)) == "signature"

    platform.faults["/keyset"] = 503
    Platform.objects.update(keys_asked_at=None)
    launched(platform, "ng", INSTRUCTOR)


@pytest.mark.parametrize(
    "reply",
    [
        (200, TRICKLE, {}),
        (200, "<html>", {}),
        (200, {"keys": 5}, {}),
        (302, "", {"Location": "ftp://127.0.0.1/"}),
    ],
)
def test_a_faulty_keyset_is_named_and_not_waited_for(platform, client, monkeypatch, reply):
    monkeypatch.setattr(connections.Connection.__init__, "__defaults__", (0.3,))
    platform.faults["/keyset"] = lambda query: reply
    assert refusal(platform.launch(client, "ng", INSTRUCTOR)) == "keys"


def test_an_older_account_is_linked_by_signing_in_to_it(platform, course, student, admin):
    student.essays.create(title="Mine")
    browser, made = launched(platform, "mei", LEARNER, name="Mei")
    assert reverse("lti:link") in browser.get("/", follow=True).text

    def link(username, password=PASSWORD):
        form = {"username": username, "password": password}
        return browser.post(reverse("lti:link"), form, follow=True).text

    assert "is wrong" in link("student", "guess")
    assert "Only a student’s or a teacher’s" in link("admin")
    essay = made.essays.create(title="New")
    assert "would lose that" in link("student") and not student.identities.exists()
    essay.delete()
    assert "now opens this account" in link("student")
    assert (
        launched(platform, "mei", LEARNER)[1] == course.classroom.members.get().student == student
    )
    assert not User.objects.filter(pk=made.pk).exists()

    browser, _other = launched(platform, "someone", LEARNER)
    assert "linked to someone else" in link("student")


def test_a_teacher_links_their_account_and_then_their_class(platform, course, client, classroom):
    teacher = classroom.teacher
    client.post(reverse("lti:link"), {"username": "teacher", "password": PASSWORD})
    assert get_user(client) == teacher == Classroom.objects.get(course=course).teacher
    client.post(reverse("lti:course_move", args=[course.classroom_id]), {"classroom": classroom.pk})
    assert launched(platform, "mei", LEARNER)[1].memberships.get().classroom == classroom
    assert not User.objects.filter(role=Role.TEACHER).exclude(pk=teacher.pk).exists()


def test_linking_makes_nobody_a_student_of_their_own_class(platform, course, client, teacher):
    course.classroom.teachers.add(teacher)
    browser, _ = launched(platform, "mei", LEARNER)
    browser.post(reverse("lti:link"), {"username": "teacher", "password": PASSWORD})
    assert get_user(browser) == teacher and not teacher.memberships.exists()


def test_a_course_is_not_moved_to_a_class_where_its_teacher_studies(course, client, classroom):
    classroom.members.create(student=get_user(client))
    with pytest.raises(InputError, match="student"):
        link_class(course, classroom)
    assert list(classroom.teachers.all()) == [classroom.teacher]


def test_an_account_without_a_password_gets_its_data_and_is_deleted(platform, course):
    browser, mei = launched(platform, "mei-subject", LEARNER, name="Mei")
    data = json.loads(b"".join(browser.get(reverse("accounts:data")).streaming_content))
    assert data["platform_identities"] == [{"issuer": platform.url, "subject": "mei-subject"}]
    assert browser.post(reverse("accounts:delete"), {"username": "no"}).status_code == 200
    browser.post(reverse("accounts:delete"), {"username": mei.username})
    assert list(Identity.objects.values_list("subject", flat=True)) == ["ng"]
