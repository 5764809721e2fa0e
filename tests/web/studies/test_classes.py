"""One study in several classes."""

from collections import Counter

import pytest
from django.db.models import ProtectedError

from prefer_web.accounts.models import Role
from prefer_web.classes.enrolment import delete_class
from prefer_web.classes.models import Classroom
from prefer_web.studies import designs
from prefer_web.studies.forms.design import DesignForm
from prefer_web.studies.models import Study
from tests.support.people import add_students, make_user
from tests.support.studies import exported, sit, url


@pytest.fixture
def evening(teacher, draft):
    evening = Classroom.objects.create(teacher=teacher, name="Evening")
    draft.classes.create(classroom=evening)
    return evening


def test_each_class_gets_every_arm_and_a_student_in_both_counts_once(
    client, teacher, classroom, evening, study, student
):
    evening.members.create(student=student)
    idle, *others = add_students(evening, 4)
    classroom.members.create(student=idle)
    # They start in turns, so one sequence for both classes would be uneven.
    for pair in zip([student, *add_students(classroom, 2)], others, strict=True):
        for each in pair:
            sit(study, each, texts={})
    client.force_login(teacher)
    assert "6 of 7 students" in client.get(url("progress", study)).text
    designs.close_study(study)
    people = exported(study)["participants"]
    assert Counter((each["class"], each["stratum"], each["arm"]) for each in people) == {
        (name, f"class {number}", arm.name): 1
        for number, name in enumerate(["ENG101", "Evening"], start=1)
        for arm in study.arms.all()
    }
    assert study.unanswered == 1
    with pytest.raises(ProtectedError):
        delete_class(evening)


def test_groups_of_one_name_in_two_classes_are_two_strata(classroom, evening, study):
    Study.objects.update(stratified=True)
    study.refresh_from_db()
    for each in (classroom, evening):
        sit(study, *add_students(each, 1, group="A"), texts={})
    assert study.allocated == {"class 1: a": 1, "class 2: a": 1}


def test_a_second_teacher_needs_to_teach_every_class(client, classroom, evening, draft):
    other = make_user("other", Role.TEACHER)
    client.force_login(other)
    for each, status in [(classroom, 404), (evening, 200)]:
        each.teachers.add(other)
        assert client.get(url("progress", draft)).status_code == status
    Classroom.objects.create(teacher=other, name="Not the main teacher’s")
    assert list(DesignForm(None, draft, other).fields["more_classes"].queryset) == [evening]
