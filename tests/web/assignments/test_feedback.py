import json
from datetime import timedelta
from decimal import Decimal

import pytest
from django.urls import reverse
from django.utils import timezone

from prefer_web.accounts.models import Role
from prefer_web.accounts.personal_data import delete_account
from prefer_web.assignments import feedback
from prefer_web.assignments.models import Assignment, Feedback, Marking, Work
from prefer_web.classes.models import Classroom
from prefer_web.writing.home import waiting_for
from tests.support.assignments import give_back, hand_in_text, write_marking
from tests.support.people import add_students, make_user

TEXT = "👍 Bees <b>visit</b> flowers."
COMMENT = {"id": "a", "start": 2, "end": 6, "text": "<i>Which</i> bees?"}


@pytest.fixture
def draft(assignment, student):
    return hand_in_text(assignment, student, TEXT)


@pytest.fixture
def save(client, teacher, draft):
    client.force_login(teacher)

    def save(comments=(), points=("",), **fields):
        fields = {"revision": 0, "window": "a", "sequence": 1} | fields
        fields |= {"comments": json.dumps(comments), "points": json.dumps(points)}
        return client.post(reverse("assignments:save", args=[draft.pk]), fields)

    return save


def seen_by_the_student(client, draft):
    client.force_login(draft.work.student)
    pages = [draft, draft.work.assignment, draft.work.essay]
    return [client.get(each.get_absolute_url()).text for each in pages] + [client.get("/").text]


def test_nothing_shows_until_it_is_returned_and_nor_does_a_later_change(
    client, teacher, draft, save
):
    save([COMMENT], ["7.25"], general="First thoughts.")
    assert not any(
        "thoughts" in page or "7.25" in page for page in seen_by_the_student(client, draft)
    )
    assert Work.objects.get().mark is None
    client.force_login(teacher)
    client.post(reverse("assignments:return", args=[draft.pk]), {"revision": 1, "revise": "yes"})
    assert save(general="Second thoughts.", sequence=2).json()["status"] == "changed"
    pages = seen_by_the_student(client, draft)
    assert all("7.25" in page and "Second" not in page for page in pages)
    assert "👍 <mark>Bees</mark>" in pages[0] and "&lt;i&gt;Which" in pages[0]
    assert 'data-start="2" data-end="6"' in pages[2] and "First thoughts." in pages[2]
    assert Work.objects.get().state == Work.State.REVISING


def test_a_stale_window_can_neither_overwrite_nor_return(client, draft, save):
    save([COMMENT])
    refused = save(general="Mine.", window="b")
    assert refused.status_code == 409 and refused.json()["comments"] == [COMMENT]
    assert save(general="Late, and overtaken.").json()["revision"] == 1
    client.post(reverse("assignments:return", args=[draft.pk]), {"revision": 0})
    assert Marking.objects.get().comments == [COMMENT] and not Feedback.objects.exists()


@pytest.mark.parametrize(
    "fields",
    [
        {"points": ["10.5"]},
        {"points": ["-1"]},
        {"points": ["NaN"]},
        {"points": ["1", "2"]},
        {"points": None},
        {"comments": [COMMENT | {"end": 99}]},
        {"comments": [COMMENT | {"text": "x" * 2001}]},
        {"comments": [COMMENT | {"text": 1}]},
        {"comments": {"a": 1}},
    ],
)
def test_bad_input_is_refused_with_a_reason(save, fields):
    refused = save(**fields)
    assert refused.status_code == 400 and refused.json()["message"]
    assert not Marking.objects.exists()


def test_a_rubric_gives_a_mark_only_when_it_is_complete(client, draft, save):
    Assignment.objects.update(rubric=[{"name": "A", "points": 4}, {"name": "B", "points": 6}])
    give = reverse("assignments:return", args=[draft.pk])
    save(points=["0.1", ""])
    assert "every part" in client.post(give, follow=True).text
    save(points=["0.1", "0.2"], sequence=2)
    client.post(give)
    assert Work.objects.get().mark == Decimal("0.3")


def test_the_newest_returned_mark_counts_and_each_return_is_told(
    monkeypatch, student, assignment, draft
):
    told = []
    monkeypatch.setattr(feedback, "after_return", [lambda work: told.append(work.mark)])
    give_back(draft, mark=4, revise=True)
    second = hand_in_text(assignment, student, "Better.")
    assert give_back(draft, mark=5, revise=True).state == Work.State.HANDED_IN
    give_back(second, general="No new mark yet.", revise=True)
    assert give_back(second, mark=0).state == Work.State.RETURNED
    assert told == [4, 5, 5, 0]


def test_returning_all_leaves_drafts_that_have_no_mark(
    client, teacher, classroom, assignment, draft
):
    write_marking(draft, mark=0)
    write_marking(hand_in_text(assignment, *add_students(classroom, 1)), general="Half done")
    client.force_login(teacher)
    for expected in ("1 draft returned", "0 drafts returned"):
        path = reverse("assignments:return_all", args=[assignment.pk])
        assert expected in client.post(path, follow=True).text
    assert Feedback.objects.get().draft == draft


@pytest.mark.parametrize(
    ("fields", "first", "second", "told"),
    [
        ({}, "revising", "returned", "1 of them is being revised"),
        ({"revise": "yes"}, "returned", "revising", "1 of them was finished already"),
    ],
)
def test_returning_all_neither_closes_a_revision_nor_reopens_finished_work(
    client, teacher, classroom, assignment, draft, fields, first, second, told
):
    give_back(draft, mark=4, revise=not fields)
    write_marking(draft, mark=5)
    write_marking(hand_in_text(assignment, *add_students(classroom, 1)), mark=7)
    client.force_login(teacher)
    page = client.post(reverse("assignments:return_all", args=[assignment.pk]), fields, follow=True)
    assert "2 drafts returned" in page.text and told in page.text
    assert list(Work.objects.order_by("pk").values_list("state", "mark")) == [
        (first, 5),
        (second, 7),
    ]


def test_a_new_draft_does_not_bury_unreturned_feedback(client, teacher, student, assignment, draft):
    write_marking(draft, general="Half done")
    newest = hand_in_text(assignment, student, "Better.").get_absolute_url()
    client.force_login(teacher)
    assert "Draft 1 has feedback that the student cannot see" in client.get(newest).text
    give_back(draft, revise=True)
    assert "Draft 1 has feedback" not in client.get(newest).text


def test_feedback_outlasts_the_second_teacher_who_wrote_it(classroom, draft):
    classroom.teachers.add(second := make_user("second", Role.TEACHER))
    feedback.save_marking(draft, second, revision=0, window="a", sequence=1, mark=6)
    feedback.give_back(draft, second, revise=False)
    delete_account(second)
    assert Feedback.objects.get().mark == 6


def test_the_bank_holds_each_comment_once(client, teacher):
    client.force_login(teacher)
    for text in ("Cite it.", " Cite it.\r\n", "  "):
        client.post(reverse("assignments:bank"), {"text": text})
    assert [each.text for each in teacher.saved_comments.all()] == ["Cite it."]


def test_home_follows_the_work(client, teacher, student, assignment):
    def home(user):
        return [(item.heading, item.badge) for _, items in waiting_for(user) for item in items]

    Assignment.objects.update(due_at=timezone.now() - timedelta(days=1))
    assert (home(student), home(teacher)) == ([("due", "Overdue")], [])
    draft = hand_in_text(assignment, student)
    assert home(student) == [("handed-in", "Waiting for feedback")]
    assert home(teacher) == [("to-mark", "1 draft")]
    give_back(draft, mark=6)
    Work.objects.update(returned_at=timezone.now() - timedelta(days=15))
    assert (home(student), home(teacher)) == ([("returned", "New feedback")], [])
    seen_by_the_student(client, draft)
    assert home(student) == []
    give_back(draft, revise=True)
    assert home(student) == [("returned", "Please revise")]
    Classroom.objects.update(archived=True)
    assert home(student) == []
