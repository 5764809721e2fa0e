import pytest
from django.urls import reverse

from prefer_web.classes import policy
from prefer_web.classes.models import Classroom
from tests.support.people import add_students
from tests.support.studies import queries_of


def test_class_settings_reach_their_students_only(client, teacher, student, outsider, classroom):
    client.force_login(teacher)
    data = {
        "name": "ENG101",
        "first_language": "ja",
        "protected_terms": "gross profit\r\n\r\n GDP ",
    }
    client.post(reverse("classes:class_settings", args=[classroom.pk]), data)
    Classroom.objects.create(teacher=teacher, name="Lenient").members.create(student=student)
    (classmate,) = add_students(classroom, 1)
    assert [policy.rewriting_allowed(user) for user in (student, outsider)] == [False, True]
    assert [policy.protected_terms(user) for user in (student, outsider)] == [
        ("gross profit", "GDP"),
        (),
    ]
    assert [policy.first_language(user) for user in (student, classmate, outsider)] == [
        "zh-hant",
        "ja",
        "",
    ]


def test_a_class_with_a_study_is_not_deleted(client, teacher, classroom, draft):
    client.force_login(teacher)
    response = client.post(reverse("classes:class_delete", args=[classroom.pk]), follow=True)
    assert "has studies" in response.text and Classroom.objects.exists()


@pytest.mark.parametrize(("url", "warned"), [("", True), ("http://testserver", False)])
def test_a_join_address_that_nobody_else_can_reach_says_so(
    client, classroom, settings, url, warned
):
    settings.PUBLIC_URL = url
    client.force_login(classroom.teacher)
    page = client.get(classroom.get_absolute_url()).text
    assert ("works only on this computer" in page) == warned


def test_the_class_page_does_not_query_per_student(client, teacher, classroom):
    client.force_login(teacher)
    few = queries_of(client, classroom.get_absolute_url())
    add_students(classroom, 5)
    assert queries_of(client, classroom.get_absolute_url()) == few
