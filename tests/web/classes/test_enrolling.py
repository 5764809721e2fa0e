import pytest
from django.contrib.auth import authenticate
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from prefer_web.accounts.models import Role, User
from prefer_web.classes.enrolment import enrol
from prefer_web.classes.models import Classroom
from prefer_web.classes.rosters import Entry
from tests.support.people import PASSWORD, make_user
from tests.support.studies import add_students, queries_of, together

ASA = Entry(1, "Åsa Sample", "00123")


@pytest.fixture
def upload(client, teacher, classroom, settings):
    client.force_login(teacher)

    def upload(name, content=None):
        file = SimpleUploadedFile(
            name, content or (settings.FIXTURES_DIR / "rosters" / name).read_bytes()
        )
        return client.post(reverse("classes:roster", args=[classroom.pk]), {"file": file})

    return upload


def confirm(client, classroom, preview):
    data = {"previewed": preview.context["previewed"]}
    return client.post(reverse("classes:roster_import", args=[classroom.pk]), data)


def test_the_preview_lists_skipped_rows_and_changes_nothing(upload, classroom):
    page = upload("canvas.csv").text
    assert (
        "Add 3 students" in page and "3 rows will be skipped" in page and "Points Possible" in page
    )
    assert classroom.members.count() == 1


@pytest.mark.parametrize("first", ["canvas.csv", "moodle.csv", "excel-semicolons.csv"])
def test_any_roster_gives_the_same_class_and_importing_again_adds_nobody(
    client, upload, classroom, first
):
    slips = confirm(client, classroom, upload(first)).context["slips"]
    assert [(slip.user.name, slip.user.username) for slip in slips] == [
        ("Åsa Sample", "00123"),
        ("樣本小明", "00124"),
        ("José O'Sample", "00125"),
    ]
    for again in ["canvas.csv", "moodle.csv", "excel-semicolons.csv"]:
        assert confirm(client, classroom, upload(again)).status_code == 302
    assert classroom.members.count() == 4
    assert authenticate(username="00124", password=slips[1].password) == slips[1].user


def test_a_slip_s_quick_hash_is_replaced_at_the_first_sign_in(classroom):
    (slip,) = enrol(classroom, [ASA])
    assert slip.user.password.startswith("slip_") and slip.password not in slip.user.password
    assert not authenticate(username="00123", password=slip.password).password.startswith("slip_")


def test_a_bad_file_gets_its_message(upload):
    assert "no column of names" in upload("marks.csv", b"1,2\n3,4\n").text


def test_a_preview_cannot_be_forged(client, upload, classroom):
    response = client.post(
        reverse("classes:roster_import", args=[classroom.pk]), {"previewed": "[]"}
    )
    assert response.status_code == 404


def test_a_teacher_s_student_keeps_one_account_across_their_classes(classroom, teacher):
    (slip,) = enrol(classroom, [ASA])
    second = Classroom.objects.create(teacher=teacher, name="ENG102")
    assert enrol(second, [ASA]) == []
    assert second.members.get().student == slip.user


def test_a_roster_never_takes_over_another_teacher_s_student(classroom):
    enrol(classroom, [ASA])
    other = Classroom.objects.create(teacher=make_user("other", Role.TEACHER), name="Other")
    assert [slip.user.username for slip in enrol(other, [ASA])] == ["00123-2"]


def test_namesakes_stay_apart_and_lost_zeros_do_not_make_a_twin(classroom):
    enrol(classroom, [ASA])
    slips = enrol(
        classroom, [Entry(1, "Åsa Sample", "124"), Entry(2, "Åsa Sample", "123", group="B")]
    )
    assert [slip.user.username for slip in slips] == ["124"]
    assert classroom.members.get(number="00123").group == "B"


def test_names_alone_make_typeable_usernames_once(classroom):
    entries = [Entry(1, "José O'Sample"), Entry(2, "林美")]
    assert [slip.user.username for slip in enrol(classroom, entries)] == [
        "jose-osample",
        "student-2",
    ]
    assert enrol(classroom, entries) == []


def test_a_double_click_enrols_once(transactional_db, classroom):
    together(lambda _click: enrol(classroom, [ASA]), range(4))
    assert User.objects.filter(name=ASA.name).count() == 1


def test_new_slips_are_only_for_students_who_never_signed_in(client, teacher, classroom, student):
    enrol(classroom, [ASA])
    client.force_login(student)
    client.force_login(teacher)
    slips = client.post(reverse("classes:slips", args=[classroom.pk])).context["slips"]
    assert [slip.user.name for slip in slips] == [ASA.name]


def test_the_teacher_resets_a_password(client, teacher, classroom, student):
    client.force_login(teacher)
    response = client.post(reverse("classes:member_password", args=[classroom.members.get().pk]))
    assert authenticate(username="student", password=PASSWORD) is None
    assert (
        authenticate(username="student", password=response.context["slips"][0].password) == student
    )


def test_the_class_page_does_not_query_per_student(client, teacher, classroom):
    client.force_login(teacher)
    few = queries_of(client, classroom.get_absolute_url())
    add_students(classroom, 5)
    assert queries_of(client, classroom.get_absolute_url()) == few
