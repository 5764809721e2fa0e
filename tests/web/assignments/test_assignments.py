"""Setting an assignment, and what it allows."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from prefer_web.accounts.models import Role
from prefer_web.assignments import passages, works
from prefer_web.assignments.demo import add_demo_assignment
from prefer_web.assignments.models import Assignment, Work
from prefer_web.classes.models import Checking, Classroom
from prefer_web.writing.help import Help, help_for
from prefer_web.writing.models import count_words
from tests.support.assignments import SOURCE, give_back, hand_in_text
from tests.support.people import add_students, make_user

FORM = {
    "kind": "paraphrase",
    "title": "Bees",
    "source": SOURCE,
    "checking": "marks",
    "max_mark": 10,
}


@pytest.fixture
def new(client, teacher, classroom):
    client.force_login(teacher)
    return reverse("assignments:new", args=[classroom.pk])


def test_what_the_teacher_sets_is_stored(client, new):
    rubric = "Own words: 4\r\n\r\n Part 2: meaning ： ３ \r\n"
    client.post(new, FORM | {"rubric": rubric, "due_at": "2030-05-01T23:59", "coach": "on"})
    stored = Assignment.objects.get()
    assert stored.rubric == [
        {"name": "Own words", "points": 4},
        {"name": "Part 2: meaning", "points": 3},
    ]
    assert (stored.max_mark, stored.coach, stored.phrases) == (7, True, False)
    assert f"{timezone.localtime(stored.due_at):%d %H:%M}" == "01 23:59"


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"source": " \n"}, "needs a source"),
        ({"source": "word " * 1001}, "1,001 words"),
        ({"min_words": 50, "max_words": 40}, "less than the fewest"),
        ({"opens_at": "2030-01-02T00:00", "due_at": "2030-01-01T00:00"}, "must come after"),
        ({"due_at": "9999-12-31T23:59"}, "Give a year"),
        ({"rubric": "Meaning: 2.5"}, "whole points"),
        ({"rubric": "A: 1\n" * 9}, "up to 8"),
        ({"max_mark": ""}, "Give the highest mark"),
    ],
)
def test_a_mistake_is_named_and_nothing_typed_is_lost(client, new, fields, message):
    page = client.post(new, FORM | {"prompt": "My long prompt"} | fields).text
    assert message in page and "My long prompt" in page and not Assignment.objects.exists()


def test_the_six_sources_go_from_a2_to_c1_and_each_can_be_set_as_it_is(client, new):
    assert [each["level"] for each in passages.passages().values()] == [
        "A2",
        "A2",
        "B1",
        "B2",
        "B2",
        "C1",
    ]
    for name in passages.passages():
        page = client.get(new, {"passage": name})
        assert f"?passage={name}" in page.text
        form = page.context["form"]
        client.post(new, {field.name: field.value() or "" for field in form})
        stored = Assignment.objects.latest("pk")
        assert stored.source == passages.passages()[name]["source"]
        assert stored.min_words < count_words(stored.source) < stored.max_words
        assert all(term in stored.source.lower() for term in stored.terms)


def test_a_copy_takes_no_work_no_past_dates_and_nothing_of_another_teacher(
    client, teacher, student, assignment
):
    assignment.due_at = timezone.now() - timedelta(minutes=1)
    assignment.rubric = [{"name": "All", "points": 10}]
    assignment.save()
    give_back(hand_in_text(assignment, student), mark=5)
    other = Classroom.objects.create(teacher=teacher, name="Next term")
    client.force_login(teacher)
    path = f"{reverse('assignments:new', args=[other.pk])}?copy={assignment.pk}"
    client.post(path, {each.name: each.value() or "" for each in client.get(path).context["form"]})
    copy = other.assignments.get()
    assert (copy.source, copy.rubric, copy.due_at) == (SOURCE, assignment.rubric, None)
    assert not copy.works.exists()
    other.teachers.add(stranger := make_user("stranger", Role.TEACHER))
    client.force_login(stranger)
    assert client.get(path).status_code == 404


def test_the_scale_is_fixed_once_a_mark_is_given(client, teacher, student, assignment):
    give_back(hand_in_text(assignment, student), mark=9)
    client.force_login(teacher)
    edit = reverse("assignments:edit", args=[assignment.pk])
    client.post(edit, FORM | {"title": "Honey", "max_mark": 5, "rubric": "A: 1"})
    assignment.refresh_from_db()
    assert (assignment.title, assignment.max_mark, assignment.rubric) == ("Honey", 10, [])


def test_students_see_nothing_before_it_opens(client, student, assignment):
    Assignment.objects.update(opens_at=timezone.now() + timedelta(hours=1))
    client.force_login(student)
    assert client.get(assignment.get_absolute_url()).status_code == 404
    assert client.post(reverse("assignments:start", args=[assignment.pk])).status_code == 404
    listed = client.get(reverse("assignments:list", args=[assignment.classroom_id])).text
    assert "Bees" not in listed + client.get("/").text


def test_its_limits_hold_for_its_text_alone_until_the_class_ends(client, student, assignment):
    Assignment.objects.update(checking="off", phrases=False, coach=False, protected_terms="pollen")
    essay = works.start(assignment, student)
    assert help_for(student, essay) == Help(Checking.OFF, False, "", False, False, ("pollen",))
    assert help_for(student, student.essays.create()) == Help()
    client.force_login(student)
    page = client.get(essay.get_absolute_url()).text
    assert SOURCE in page and "data-look-up-url" not in page and 'id="rewrites"' not in page
    Classroom.objects.update(archived=True)
    assert help_for(student, essay) == Help()


@pytest.mark.parametrize("name", ["assignment", "list"])
def test_a_number_too_large_for_the_database_is_not_found(client, student, name):
    client.force_login(student)
    assert client.get(reverse(f"assignments:{name}", args=[10**30])).status_code == 404


def test_an_archived_class_takes_no_assignment(client, new):
    Classroom.objects.update(archived=True)
    assert "archived" in client.post(new, FORM).text and not Assignment.objects.exists()


def test_the_demo_has_work_in_every_state_and_says_that_it_is_simulated(client, classroom, student):
    add_students(classroom, 4)
    assignment = add_demo_assignment(classroom)
    assert [(work.state, work.late) for work in assignment.works.order_by("pk")] == [
        (Work.State.REVISING, False),
        (Work.State.HANDED_IN, False),
        (Work.State.RETURNED, False),
        (Work.State.HANDED_IN, False),
        (Work.State.HANDED_IN, True),
    ]
    client.force_login(student)
    assert "simulated" in client.get("/").text
