import html
import re
from datetime import timedelta

import jwt
import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from prefer_web.accounts.models import User
from prefer_web.lti import jobs
from prefer_web.lti.models import RETRY_WAITS, Course, Delivery, RosterJob
from prefer_web.lti.protocol import services
from prefer_web.studies import designs
from tests.support.assignments import FIRST, give_back, hand_in_text
from tests.support.platform import INSTRUCTOR, LEARNER, TRICKLE
from tests.support.studies import queries_of


def person(subject, role=LEARNER, **more):
    return {"user_id": subject, "roles": [role], "name": subject.title(), **more}


def names(course):
    return sorted(map(str, course.classroom.members.all()))


@pytest.fixture
def essay(course):
    classroom = course.classroom
    return classroom.assignments.create(teacher=classroom.teacher, title="Bees", max_mark=10)


@pytest.fixture
def handed_in(platform, essay):
    platform.launch(Client(), "mei", LEARNER, name="Mei")
    return hand_in_text(essay, User.objects.get(name="Mei"))


def choose(platform, client, name):
    page = platform.launch(client, "ng", INSTRUCTOR, choose=True).url
    token = html.unescape(
        re.search('"JWT" value="(.*?)"', client.post(page, {"target": name}).text)[1]
    )
    platform.take_links(token)
    return jwt.decode(token, options={"verify_signature": False})


def test_the_roster_fills_the_class_from_every_page_and_removes_no_work(
    platform, course, client, handed_in
):
    def fetch(*people):
        platform.people = list(people)
        client.post(reverse("lti:course_roster", args=[course.classroom_id]))
        jobs.take_turn()
        return client.get(reverse("lti:course", args=[course.classroom_id]))

    platform.launch(Client(), "helper", INSTRUCTOR)
    stay = [person("ng", INSTRUCTOR), person("ann"), person("bo"), person("bo")]
    others = [person("gone", status="Inactive"), person("parent", "Mentor"), person("helper")]
    fetch(*stay, *others, person("mei"), {"user_id": 7, "roles": ["Learner"], "given_name": "Cy"})
    assert names(course) == ["Ann", "Bo", "Cy", "Mei"] and course.classroom.teachers.count() == 2

    page = fetch(*stay)
    assert [str(member) for member in page.context["left"]] == ["Mei", "Cy"]
    assert names(course) == ["Ann", "Bo", "Cy", "Mei"] and handed_in.work.drafts.exists()
    assert [str(teacher) for teacher in course.classroom.teachers.all()] == ["Ms Ng"]
    accounts = User.objects.count()
    platform.launch(Client(), "ann", LEARNER)
    assert User.objects.count() == accounts


@pytest.mark.parametrize(
    "second_page",
    [
        (500, {}, {}),
        (200, {"members": None}, {}),
        (200, {"members": []}, {"Link": '</people?page=1>; rel="next"'}),
    ],
)
def test_a_roster_that_breaks_off_changes_nothing(platform, course, client, second_page):
    first_page = 200, {"members": [person("ann")]}, {"Link": '</people?page=1>; rel="next"'}
    platform.faults["/people"] = lambda query: second_page if query else first_page
    jobs.take_turn()
    assert names(course) == [] and RosterJob.objects.get().due_at > timezone.now()
    assert "could not be fetched" in client.get(course.classroom.get_absolute_url()).text


def test_a_deep_link_opens_its_assignment_and_gets_its_marks(platform, client, essay, handed_in):
    answer = choose(platform, client, f"assignment-{essay.pk}")
    assert answer["https://purl.imsglobal.org/spec/lti-dl/claim/data"] == "opaque"
    (link,) = platform.links
    assert (link["title"], link["lineItem"]["scoreMaximum"]) == ("Bees", 10)

    give_back(handed_in, general="Private remark", revise=True)
    assert not Delivery.objects.exists()
    for mark in (0, 7.5, None):
        give_back(handed_in, mark=mark)
        jobs.take_turn()
    assert len(platform.columns) == 1
    assert [
        (s["userId"], s.get("scoreGiven"), s.get("scoreMaximum")) for _, s in platform.scores
    ] == [
        ("mei", 0, 10),
        ("mei", 7.5, 10),
        ("mei", None, None),
    ]
    assert not any(secret in str(platform.requests) for secret in (FIRST[:20], "Private remark"))
    assert platform.launch(Client(), "mei", LEARNER, link=link).url == essay.get_absolute_url()

    copied = platform.launch(client, "ng", INSTRUCTOR, course="next-year", link=link)
    assert "is in another class" in client.get(copied.url).text


def test_a_study_is_linked_without_a_column(platform, course, client, classroom):
    study = designs.create_study(classroom, "Paraphrasing", as_in_paper=False)
    choose(platform, client, f"study-{study.pk}")
    assert platform.links == []
    study.classes.create(classroom=course.classroom)
    study.state = study.State.OPEN
    study.save()
    choose(platform, client, f"study-{study.pk}")
    (link,) = platform.links
    link["column"] = platform.add_column({})["id"]
    assert "lineItem" not in link
    landing = platform.launch(Client(), "mei", LEARNER, link=link).url
    assert landing == reverse("studies:take_part", args=[study.slug])
    assert not course.columns.exists()
    # The study is a colleague's, and names the students of their class too.
    landing = platform.launch(client, "ng", INSTRUCTOR, link=link).url
    assert landing == course.classroom.get_absolute_url()
    assert "Only a teacher" in platform.launch(Client(), "mei", LEARNER, choose=True).text


def test_marks_follow_their_column(platform, client, essay, handed_in):
    give_back(handed_in, mark=5)
    jobs.take_turn()
    (made,) = platform.columns
    assert platform.columns[made]["label"] == "Bees"
    choose(platform, client, f"assignment-{essay.pk}")
    platform.launch(client, "ng", INSTRUCTOR, link=platform.links[0])
    jobs.take_turn()
    _made, linked = platform.columns
    del platform.columns[linked]
    give_back(handed_in, mark=6)
    for _try in range(2):
        Delivery.objects.update(due_at=timezone.now())
        jobs.take_turn()
    sent = [(column, score["scoreGiven"]) for column, score in platform.scores]
    assert sent == [(made, 5), (linked, 5), (made, 6)]


def test_a_failed_mark_is_shown_and_tried_again(platform, course, client, handed_in, monkeypatch):
    page, home = reverse("lti:course", args=[course.classroom_id]), "/"
    platform.faults["/token"] = 503
    give_back(handed_in, mark=5)
    jobs.take_turn()
    assert (
        "error 503" in client.get(page).text and "1 mark has not reached" in client.get(home).text
    )
    asked, few = len(platform.requests), queries_of(client, page)
    jobs.take_turn()
    assert len(platform.requests) == asked

    platform.launch(Client(), "bo", LEARNER, name="Bo")
    give_back(hand_in_text(handed_in.work.assignment, User.objects.get(name="Bo")), mark=6)
    Delivery.objects.update(tries=len(RETRY_WAITS), due_at=timezone.now())
    jobs.take_turn()
    assert client.get(page).text.count("has stopped trying") == 2
    assert queries_of(client, page) == few

    monkeypatch.setattr(services, "REQUEST_SECONDS", 0.2)
    platform.faults["/token"], asked = lambda query: (200, TRICKLE, {}), len(platform.requests)
    client.post(reverse("lti:course_marks", args=[course.classroom_id]))
    jobs.take_turn()
    assert client.get(page).text.count("did not answer") == 2
    assert len(platform.requests) <= asked + 1

    monkeypatch.undo()
    platform.faults.clear()
    client.post(reverse("lti:course_marks", args=[course.classroom_id]))
    jobs.take_turn()
    assert [score["scoreGiven"] for _, score in platform.scores] == [5, 6]
    assert "has not reached" not in client.get(home).text


def test_a_killed_worker_s_marks_go_later_and_a_newer_mark_wins(platform, handed_in):
    give_back(handed_in, mark=5)
    Course.objects.update(held_until=timezone.now() + jobs.HELD_FOR)
    jobs.take_turn()
    assert platform.scores == []
    being_sent = Delivery.objects.get()
    give_back(handed_in, mark=8)
    being_sent.succeed()
    Course.objects.update(held_until=timezone.now() - timedelta(seconds=1))
    jobs.take_turn()
    assert [score["scoreGiven"] for _, score in platform.scores] == [8]
