import pytest
from django.urls import reverse

from prefer_web.accounts.models import Role
from tests.support.people import add_students, make_user
from tests.support.studies import queries_of


def look_up(users, key, found=False):
    for user in users:
        user.lookups.create(phrase=key, key=key, sentence="Private.", found=found)


@pytest.fixture
def three(classroom):
    return add_students(classroom, 3)


def missed(client, admin):
    client.force_login(admin)
    response = client.get(reverse("writing:missed"))
    assert "Private." not in response.text
    rows = [(row["key"], row["people"], row["times"]) for row in response.context["page"]]
    file = client.get(reverse("writing:missed_file")).content.decode("utf-8-sig")
    assert file.splitlines() == ["phrase,paraphrase", *(f"{row[0]}," for row in rows)]
    return rows


def test_a_teacher_sees_a_phrase_once_three_of_the_class_have_looked_it_up(
    client, teacher, outsider, classroom, three
):
    look_up([*three, three[0]], "big", found=True)
    look_up(three[:2] * 5, "ashamed")
    look_up([outsider, teacher], "ashamed")
    classroom.members.create(student=outsider)
    client.force_login(teacher)
    response = client.get(reverse("writing:class_phrases", args=[classroom.pk]))
    rows = [(row["key"], row["students"], row["times"]) for row in response.context["page"]]
    assert rows == [("big", 3, 4)]
    assert "Private." not in response.text


def test_an_admin_sees_a_phrase_once_three_people_have_missed_it(client, admin, three):
    look_up([*three, three[0]], "zone out")
    look_up(three[:2] * 5, "ashamed")
    look_up([make_user("other", Role.ADMIN)], "theirs")
    look_up(three, "mended")
    look_up(three[:1], "mended", found=True)
    assert missed(client, admin) == [("zone out", 3, 4)]


def test_an_admin_s_own_phrase_does_not_tell_who_else_looked_it_up(client, admin, three):
    look_up([admin, admin, *three[:2]], "ashamed")
    look_up([admin, *three], "zone out")
    assert missed(client, admin) == [("zone out", 4, 4), ("ashamed", 1, 2)]
    last = client.get(reverse("writing:missed")).context["page"][1]["last"]
    assert last == admin.lookups.filter(key="ashamed").latest("pk").created_at


def test_the_list_does_not_query_per_phrase(client, admin, three):
    client.force_login(admin)
    look_up(three, "first")
    few = queries_of(client, reverse("writing:missed"))
    look_up(three, "second")
    assert queries_of(client, reverse("writing:missed")) == few
