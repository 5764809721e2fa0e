"""Handing in, taking back, and what becomes of drafts."""

import json
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from paraphrase_engine.errors import InputError
from prefer_web.accounts.personal_data import delete_account
from prefer_web.assignments import works
from prefer_web.assignments.models import Assignment, Draft, Feedback, Marking, Work
from prefer_web.classes.enrolment import admit, remove_member
from prefer_web.classes.models import Classroom
from prefer_web.writing import storage
from prefer_web.writing.models import Essay
from tests.support.assignments import FIRST, SOURCE, give_back, hand_in_text, write_marking
from tests.support.people import add_students
from tests.support.studies import queries_of, together


def test_every_draft_is_kept_and_later_typing_stays_private(client, teacher, student, assignment):
    first, second = (hand_in_text(assignment, student, text) for text in (FIRST, "Better."))
    Essay.objects.update(text="A private thought.")
    client.force_login(teacher)
    assert client.get(first.work.get_absolute_url()).url == second.get_absolute_url()
    assert FIRST in client.get(first.get_absolute_url()).text
    assert "private thought" not in client.get(second.get_absolute_url()).text


def test_lateness_follows_the_deadline_but_not_for_a_revision(client, teacher, student, assignment):
    Assignment.objects.update(due_at=timezone.now() - timedelta(minutes=1))
    give_back(hand_in_text(assignment, student), general="Again.", revise=True)
    hand_in_text(assignment, student, "Better.")
    assert [each.late for each in Draft.objects.all()] == [True, False] and Work.objects.get().late
    client.force_login(teacher)
    later = {"due_at": f"{timezone.now().year + 2}-01-01T00:00", "checking": "off", "max_mark": 10}
    edit = reverse("assignments:edit", args=[assignment.pk])
    client.post(edit, {"kind": "essay", "title": "Bees"} | later)
    assert not (Draft.objects.filter(late=True).exists() or Work.objects.get().late)


@pytest.mark.parametrize(("seconds", "late"), [(0, False), (59.999, False), (60, True)])
def test_the_deadline_s_whole_minute_is_on_time(
    client, monkeypatch, teacher, student, assignment, seconds, late
):
    due_at = timezone.localtime().replace(second=0, microsecond=0)
    now = due_at + timedelta(seconds=seconds)
    monkeypatch.setattr(timezone, "now", lambda: now)
    monkeypatch.setattr(Draft._meta.get_field("handed_in_at"), "_get_default", lambda: now)
    Assignment.objects.update(due_at=due_at)
    client.force_login(student)
    assert ("Overdue" in client.get("/").text) == late
    assert ("deadline has passed" in client.get(assignment.get_absolute_url()).text) == late
    assert hand_in_text(Assignment.objects.get(), student).late == late
    client.force_login(teacher)
    fields = {"kind": "essay", "title": "Bees", "checking": "off", "max_mark": 10}
    edit = reverse("assignments:edit", args=[assignment.pk])
    assert client.post(edit, fields | {"due_at": f"{due_at:%Y-%m-%dT%H:%M}"}).status_code == 302
    assert Work.objects.get().late == late


def test_what_cannot_be_handed_in(student, assignment):
    with pytest.raises(InputError, match="Write your text first"):
        hand_in_text(assignment, student, " \n")
    draft = hand_in_text(assignment, student)
    with pytest.raises(InputError, match="already"):
        hand_in_text(assignment, student)
    give_back(draft, mark=8)
    with pytest.raises(InputError, match="finished"):
        hand_in_text(assignment, student, "More.")
    give_back(draft, revise=True)
    Classroom.objects.update(archived=True)
    with pytest.raises(InputError, match="archived"):
        hand_in_text(assignment, student, "More.")
    assert Draft.objects.count() == 1


def test_a_draft_can_be_taken_back_only_until_marking_starts(client, student, assignment):
    first, second = (hand_in_text(assignment, student, text) for text in (FIRST, "Better."))
    write_marking(first, general="Hm.")
    client.force_login(student)
    for draft in (second, first):
        client.post(reverse("assignments:take_back", args=[draft.pk]))
    assert list(Draft.objects.all()) == [first]
    assert Work.objects.get().handed_in_at == first.handed_in_at


def test_deleting_the_essay_loses_no_draft_and_no_limit(student, assignment):
    draft = hand_in_text(assignment, student)
    student.essays.all().delete()
    works.take_back(draft)
    work = Work.objects.get()
    assert (work.state, work.essay.text) == (Work.State.WRITING, FIRST)


def test_deleting_the_essay_hides_no_help(student, assignment):
    used = {"kind": "rewrite", "source": 7, "rank": 1, "original": "x", "before": "", "after": ""}
    works.start(assignment, student)
    Essay.objects.update(
        accepted=[
            used | {"replacement": "Bees", "start": 0, "end": 4, "mistakes": ["spelling"]},
            used | {"replacement": "flowers to get food", "start": 11, "end": 31},
            used | {"replacement": "gone", "start": None, "end": None},
        ]
    )
    draft = hand_in_text(assignment, student)
    assert [edit.get("remains") for edit in draft.accepted] == [None, [[11, 21], [27, 31]], []]
    student.essays.all().delete()
    works.take_back(draft)
    assert works.hand_in(Work.objects.get()).accepted == draft.accepted


def test_taking_back_keeps_a_text_that_the_essay_no_longer_has(student, assignment):
    draft = hand_in_text(assignment, student)
    student.essays.all().delete()
    essay = works.start(assignment, student)
    Essay.objects.update(text="Something else.")
    works.take_back(draft)
    assert [version.text for version in essay.versions.all()] == [FIRST]


def test_marks_outlast_a_removal_from_the_class(client, teacher, student, classroom, assignment):
    draft = hand_in_text(assignment, student)
    give_back(draft, mark=8, revise=True)
    remove_member(classroom.members.get())
    client.force_login(teacher)
    assert client.get(draft.get_absolute_url()).status_code == 404
    with pytest.raises(InputError, match="no longer"):
        hand_in_text(assignment, student, "More.")
    admit(classroom, student)
    assert client.get(draft.get_absolute_url()).context["marking"]["points"] == ["8"]


def test_two_windows_start_one_essay_and_hand_in_one_draft(transactional_db, student, assignment):
    together(lambda _: works.start(assignment, student), range(3))
    assert Essay.objects.update(text=FIRST) == 1

    def hand_in(work):
        try:
            return works.hand_in(work)
        except InputError:
            return None

    together(hand_in, [Work.objects.get()] * 3)
    assert Draft.objects.count() == 1


def test_drafts_count_towards_storage(settings, student, assignment):
    settings.STORAGE_MB = 1
    hand_in_text(assignment, student)
    assert storage.count(student.pk)[storage.shelves[Draft]] > len(FIRST)
    with pytest.raises(storage.StorageFull):
        hand_in_text(assignment, student, "x" * 2**20)
    assert Draft.objects.count() == 1


def test_own_data_has_what_was_returned_and_goes_with_the_account(
    client, teacher, student, assignment
):
    draft = hand_in_text(assignment, student)
    give_back(draft, general="Returned words.", mark=7)
    write_marking(draft, general="Unreturned words.")
    downloads = {}
    for user in (student, teacher):
        client.force_login(user)
        downloads[user] = client.get(reverse("accounts:data")).getvalue().decode()
    data = json.loads(downloads[student])
    assert data["assignment_drafts"][0]["text"] == FIRST
    assert data["feedback_received"][0]["general"] == "Returned words."
    assert "Unreturned" not in downloads[student] and FIRST not in downloads[teacher]
    assert "Unreturned" in downloads[teacher] and SOURCE in downloads[teacher]
    assert "Returned words." in downloads[teacher]
    delete_account(student)
    assert not any(model.objects.exists() for model in (Work, Draft, Marking, Feedback))


def test_no_page_queries_for_each_row(client, teacher, student, classroom, assignment):
    draft = hand_in_text(assignment, student)
    give_back(draft, general="Again.", revise=True)
    newest = hand_in_text(assignment, student, "Better.")
    write_marking(newest, mark=3)
    paths = ["/", assignment.get_absolute_url(), reverse("assignments:list", args=[classroom.pk])]
    paths += [newest.get_absolute_url(), reverse("assignments:compare", args=[draft.pk])]

    def counts():
        for user in (teacher, student):
            client.force_login(user)
            yield [client.get(path) and queries_of(client, path) for path in paths]

    few = list(counts())
    for number, other in enumerate(add_students(classroom, 3)):
        write_marking(hand_in_text(assignment, other), mark=5)
        more = classroom.assignments.create(teacher=teacher, title="More")
        give_back(hand_in_text(more, student), mark=1)
        hand_in_text(more, other)
        teacher.saved_comments.create(text=str(number))
    assert list(counts()) == few
