from dataclasses import replace

import pytest
from django.contrib.auth import authenticate

from paraphrase_engine.errors import InputError
from prefer_web.accounts.models import Role, User
from prefer_web.classes.enrolment import admit, delete_class, enrol, remove_member
from prefer_web.classes.models import Classroom, FormerMember
from prefer_web.classes.rosters.entries import Entry
from prefer_web.classes.rosters.matches import match_roster
from tests.support.people import make_user
from tests.support.studies import together

ASA = Entry(1, "Åsa Sample", "00123")
LISTS = {
    "IDs": [ASA, Entry(2, "王小明", "2024-17"), Entry(3, "José O'Sample", "S9")],
    "emails": [Entry(1, "Åsa Sample", email="a.s@x.edu"), Entry(2, "林美", email="mei@x.edu")],
    "names": [Entry(1, "José O'Sample"), Entry(2, "林美"), Entry(3, "王小明")],
    "one name": [Entry(1, "Mei Lin")],
}
any_list = pytest.mark.parametrize("entries", LISTS.values(), ids=LISTS)


@pytest.fixture
def next_term(teacher):
    return Classroom.objects.create(teacher=teacher, name="ENG102")


def accounts(slips):
    return {slip.user for slip in slips}


def students(classroom):
    return {member.student for member in classroom.members.exclude(roster_name="")}


def verdicts(classroom, entries):
    return [(match.doubt, match.same) for match in match_roster(classroom, entries)]


def test_a_slip_s_quick_hash_is_replaced_at_the_first_sign_in(classroom):
    (slip,) = enrol(classroom, [ASA])
    assert slip.user.password.startswith("slip_") and slip.password not in slip.user.password
    assert not authenticate(username="00123", password=slip.password).password.startswith("slip_")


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


@any_list
@pytest.mark.parametrize("on_record", [True, False], ids=["now", "before former members were kept"])
class TestReturning:
    def test_a_removed_student_gets_their_account_back(self, classroom, entries, on_record):
        slips = enrol(classroom, entries)
        remove_member(slips[0].user.memberships.get())
        if not on_record:
            FormerMember.objects.all().delete()
        assert enrol(classroom, entries) == []
        assert students(classroom) == accounts(slips) and not FormerMember.objects.exists()
        assert authenticate(username=slips[0].user.username, password=slips[0].password)

    def test_so_does_a_deleted_class(self, classroom, next_term, entries, on_record):
        slips = enrol(classroom, entries)
        delete_class(classroom)
        if not on_record:
            FormerMember.objects.all().delete()
        assert enrol(next_term, entries) == []
        assert students(next_term) == accounts(slips)


@any_list
def test_a_new_name_in_settings_does_not_hide_a_student(classroom, next_term, entries):
    slips = enrol(classroom, entries)
    User.objects.update(name="Sunny")
    delete_class(classroom)
    assert enrol(next_term, entries) == [] and students(next_term) == accounts(slips)


def test_a_student_who_joined_with_the_code_is_found_again(classroom):
    mei = make_user("sunny", name="Mei Lin")
    admit(classroom, mei)
    remove_member(mei.memberships.get())
    assert enrol(classroom, [Entry(1, "Mei Lin", "7")]) == []
    assert mei.memberships.get().number == "7"


def test_coming_back_with_the_code_restores_the_id(classroom):
    (slip,) = enrol(classroom, [ASA])
    remove_member(slip.user.memberships.get())
    admit(classroom, slip.user)
    assert slip.user.memberships.get().number == "00123"


@pytest.mark.parametrize("removed", [False, True])
def test_a_known_id_with_another_name_is_a_new_student(classroom, removed):
    (asa,) = enrol(classroom, [ASA])
    if removed:
        remove_member(asa.user.memberships.get())
    bo = replace(ASA, name="Bo Sample")
    assert verdicts(classroom, [bo]) == [("other_name", False)]
    assert [slip.user.name for slip in enrol(classroom, [bo])] == ["Bo Sample"]
    assert enrol(classroom, [bo]) == enrol(classroom, [ASA]) == []
    assert {user.name for user in students(classroom)} == {"Åsa Sample", "Bo Sample"}


def test_the_teacher_can_say_that_it_is_a_new_name(classroom):
    (slip,) = enrol(classroom, [ASA])
    married = [replace(ASA, name="Åsa Lind")]
    assert enrol(classroom, married, {match_roster(classroom, married)[0].question}) == []
    assert str(slip.user.memberships.get()) == "Åsa Lind"
    assert verdicts(classroom, married) == [(None, True)]


@pytest.mark.parametrize("name", ["ASA SAMPLE", "Sample Åsa", "Åsa Maria Sample", "Sample"])
def test_the_same_id_allows_another_spelling(classroom, name):
    enrol(classroom, [replace(ASA, name=name)])
    assert verdicts(classroom, [ASA]) == [(None, True)]


def test_a_name_that_the_teacher_corrected_stays(classroom):
    (slip,) = enrol(classroom, [ASA])
    slip.user.memberships.update(roster_name="Sunny")
    assert enrol(classroom, [ASA]) == [] and str(slip.user.memberships.get()) == "Sunny"


def test_sisters_with_one_address_stay_apart(classroom):
    enrol(classroom, [Entry(1, "Ana Maria Ruiz", email="ruiz@x.org")])
    assert len(enrol(classroom, [Entry(1, "Maria Ruiz", email="ruiz@x.org")])) == 1


def test_one_namesake_in_a_new_class_gets_nobody_s_essays(classroom, next_term):
    enrol(classroom, [Entry(1, "Wei Wang"), Entry(2, "Mei Lin")])
    assert verdicts(next_term, [Entry(1, "Wei Wang")]) == [("name_alone", False)]
    delete_class(classroom)
    newcomers = [Entry(1, "Wei Wang"), Entry(2, "Bo Li"), Entry(3, "Jun Ma")]
    assert len(enrol(next_term, newcomers)) == 3


@pytest.mark.parametrize("prefixes", [("", ""), ("A", "B")])
def test_parallel_classes_with_made_up_names_stay_apart(classroom, next_term, prefixes):
    for each, prefix in zip((classroom, next_term), prefixes, strict=True):
        entries = [Entry(n, f"Student {n}", prefix and f"{prefix}{n}") for n in range(1, 4)]
        assert len(enrol(each, entries)) == 3


def test_an_id_that_is_reused_with_its_address_is_a_new_student(classroom):
    enrol(classroom, [replace(ASA, email="s123@x.edu")])
    assert len(enrol(classroom, [Entry(1, "Bo Li", "00123", "s123@x.edu")])) == 1


def test_a_namesake_with_another_id_is_another_person(classroom):
    enrol(classroom, [ASA])
    assert verdicts(classroom, [replace(ASA, number="9")]) == [("other_id", False)]


def test_the_same_class_under_another_kind_of_id_adds_nobody(classroom):
    enrol(classroom, LISTS["IDs"])
    logins = [replace(entry, number=f"login-{entry.row}") for entry in LISTS["IDs"]]
    assert enrol(classroom, logins) == []


def test_ids_that_only_count_the_rows_may_shift(classroom, next_term):
    def numbered(*names):
        return [Entry(row, name, str(row)) for row, name in enumerate(names, start=1)]

    enrol(classroom, numbered("Ann A", "Bo B", "Di D"))
    slips = enrol(classroom, numbered("Ann A", "Bo B", "Cy C", "Di D"))
    assert [slip.user.name for slip in slips] == ["Cy C"]
    assert verdicts(next_term, numbered("Ed E", "Flo F")) == [(None, False)] * 2


def test_nobody_is_enrolled_in_a_class_that_has_just_gone(classroom):
    delete_class(Classroom.objects.get())
    with pytest.raises(InputError, match="deleted or handed over"):
        enrol(classroom, [ASA])


def test_two_teachers_can_import_the_same_ids_at_once(transactional_db, classroom):
    other = Classroom.objects.create(teacher=make_user("other", Role.TEACHER), name="Other")
    imports = together(lambda each: enrol(each, [ASA]), [classroom, other])
    assert sorted(slip.user.username for (slip,) in imports) == ["00123", "00123-2"]
