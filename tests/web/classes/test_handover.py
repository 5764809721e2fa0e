import pytest
from django.urls import reverse

from paraphrase_engine.errors import InputError
from prefer_web.accounts.models import Role, User
from prefer_web.classes.enrolment import admit, delete_class, enrol, remove_member
from prefer_web.classes.models import Classroom
from prefer_web.classes.rosters.entries import Entry
from prefer_web.studies.models import Panel, Study
from prefer_web.studies.scores import panels
from tests.support.people import make_user

ASA = Entry(1, "Åsa Sample", "00123")


@pytest.fixture
def successor(db):
    return make_user("successor", Role.TEACHER)


@pytest.fixture
def post(client, admin):
    def post(name, key, **data):
        client.force_login(admin)
        return client.post(reverse(name, args=[key]), data, follow=True).text

    return post


def maker(user):
    return User.objects.get(pk=user.pk).created_by


def test_a_class_goes_with_its_studies_raters_and_accounts(
    client, post, classroom, draft, teacher, student, successor
):
    rater = panels.seat_new_rater(draft.panel, "Rae").user
    (removed,) = enrol(classroom, [ASA])
    remove_member(removed.user.memberships.get())
    assert "now teaches" in post("classes:handover_class", classroom.pk, successor=successor.pk)
    assert {maker(user) for user in (student, rater, removed.user)} == {successor}
    assert enrol(Classroom.objects.get(), [ASA]) == []
    for user, status in [(teacher, 404), (successor, 200)]:
        client.force_login(user)
        pages = [classroom.get_absolute_url(), draft.get_absolute_url()]
        assert [client.get(page).status_code for page in pages] == [status, status]
    assert "are deleted" in post("accounts:person_delete", teacher.pk)
    assert Study.objects.get().panel.owner == successor


def test_a_teacher_who_stays_keeps_the_accounts_that_they_still_need(
    post, admin, classroom, draft, teacher, student, successor
):
    admit(Classroom.objects.create(teacher=teacher, name="Kept"), student)
    rater = panels.seat_new_rater(draft.panel, "Rae").user
    panels.seat(Panel.objects.create(owner=teacher), rater)
    guest = make_user("guest", created_by=admin)
    admit(classroom, guest)
    post("classes:handover_class", classroom.pk, successor=successor.pk)
    assert [maker(user) for user in (student, rater, guest)] == [teacher, teacher, admin]


def test_after_everything_is_handed_over_the_teacher_can_go(post, classroom, teacher, successor):
    last_term = Classroom.objects.create(teacher=teacher, name="Last term")
    (slip,) = enrol(last_term, [ASA])
    delete_class(last_term)
    rater = panels.seat_new_rater(Panel.objects.create(owner=teacher), "Rae").user
    assert "has classes" in post("accounts:person_delete", teacher.pk)
    post("classes:handover", teacher.pk, successor=successor.pk)
    assert "are deleted" in post("accounts:person_delete", teacher.pk)
    assert [maker(slip.user), maker(rater), Panel.objects.get().owner] == [successor] * 3
    assert enrol(Classroom.objects.get(), [ASA]) == []


def test_only_a_teacher_can_take_a_class(post, classroom, teacher, student):
    assert "valid choice" in post("classes:handover_class", classroom.pk, successor=student.pk)
    assert Classroom.objects.get().teacher == teacher


def test_nobody_comes_to_teach_a_class_in_which_they_learn(
    client, post, admin, classroom, teacher, successor
):
    member = classroom.members.create(student=successor, roster_name=ASA.name, number=ASA.number)
    other = Classroom.objects.create(teacher=admin, name="Another")
    classroom.teachers.add(admin)
    for name, key in [("handover_class", classroom), ("handover", teacher), ("handover", admin)]:
        assert "is a student in ENG101" in post(f"classes:{name}", key.pk, successor=successor.pk)
    client.force_login(teacher)
    add = reverse("classes:teacher_add", args=[classroom.pk])
    assert "is a student in" in client.post(add, {"username": "successor"}, follow=True).text
    assert not successor.taught_classes.exists() and admin.led_classes.get() == other

    remove_member(member)
    assert "now teaches" in post("classes:handover_class", classroom.pk, successor=successor.pk)
    with pytest.raises(InputError, match="teaches this class"):
        enrol(successor.led_classes.get(), [ASA])
    assert not successor.memberships.exists()


def test_an_admin_deletes_a_class_once_it_has_no_studies(post, classroom, draft, student):
    assert "Hand it over first" in post("classes:admin_delete", classroom.pk)
    assert not student.former_memberships.exists()
    draft.delete()
    assert "is deleted" in post("classes:admin_delete", classroom.pk)
    assert student.former_memberships.get().class_name == "ENG101"
