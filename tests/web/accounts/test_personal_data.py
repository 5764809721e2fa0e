import json

import pytest
from django.urls import reverse

from prefer_web.accounts.models import User
from prefer_web.accounts.personal_data import delete_account
from prefer_web.studies import designs
from prefer_web.studies.dataset import gather
from prefer_web.studies.models import Answer
from prefer_web.writing.hand_ins import hand_in
from prefer_web.writing.models import Essay, HandIn, Version
from tests.support.people import PASSWORD, add_students
from tests.support.studies import add_raters, rate, sit


@pytest.fixture
def busy_student(student, classroom, study):
    hand_in(classroom.members.get(), student.essays.create(text="我的 essay"))
    student.phrasebook.create(phrase="big", paraphrase="large")
    sit(study, student, texts={1: "My own answer."})
    return student


def test_the_download_holds_their_data_and_nobody_else_s(client, busy_student, classroom, study):
    sit(study, add_students(classroom, 1)[0], texts={1: "Somebody else wrote this."})
    client.force_login(busy_student)
    text = client.get(reverse("accounts:data")).getvalue().decode()
    data = json.loads(text)
    assert data["essays"][0]["text"] == data["handed_in"][0]["text"] == "我的 essay"
    assert data["phrasebook"][0]["paraphrase"] == "large"
    assert data["study_answers"][0]["text"] == "My own answer."
    assert data["study_arms"] == []
    assert "Somebody" not in text and busy_student.password not in text


def test_a_long_history_is_sent_whole_and_in_small_pieces(client, student):
    essay = student.essays.create()
    texts = [f'"{number}"\n👍' * 200 for number in range(301)]
    Version.objects.bulk_create(
        Version(essay=essay, text=text, written_at=essay.created_at) for text in texts
    )
    client.force_login(student)
    pieces = list(client.get(reverse("accounts:data")).streaming_content)
    data = json.loads(b"".join(pieces))
    assert sorted(row["text"] for row in data["earlier_versions"]) == sorted(texts)
    assert (data["format"], data["account"]["username"], data["lookups"]) == (1, "student", [])
    assert max(map(len, pieces)) < sum(map(len, pieces)) / 5


def test_every_table_that_points_at_a_person_was_considered_for_the_download():
    exported = "Essay Lookup SavedPhrase RewriteJob Membership Classroom Consent Participant Rater"
    exported += " PasswordReset FormerMember Panel Card Review WordList"
    exported += " Work SavedComment Exercise Identity"
    pointing = {relation.related_model.__name__ for relation in User._meta.related_objects}
    assert pointing <= set(exported.split())


def test_deleting_needs_the_password_and_leaves_only_a_count(client, busy_student, study):
    client.force_login(busy_student)
    assert "is wrong" in client.post(reverse("accounts:delete"), {"password": "no"}).text
    client.post(reverse("accounts:delete"), {"password": PASSWORD})
    assert not User.objects.filter(username="student")
    assert not any(model.objects.exists() for model in (Essay, HandIn, Answer))
    assert sum(arm.withdrawn for arm in study.arms.all()) == 1


@pytest.mark.parametrize(("who", "reason"), [("teacher", "has classes"), ("admin", "only admin")])
def test_accounts_that_others_depend_on_are_kept(client, admin, classroom, who, reason):
    client.force_login(User.objects.get(username=who))
    assert reason in client.post(reverse("accounts:delete"), {"password": PASSWORD}).text
    assert User.objects.filter(username=who).exists()


def test_a_deleted_rater_s_scores_still_count(busy_student, study):
    designs.close_study(study)
    first, second = add_raters(study.panel)
    for rater in (first, second):
        rate(Answer.objects.get(attempted=True), rater, 4)
    delete_account(first.user)
    assert gather(study).people[0].score("pre") == pytest.approx(4 / 7)
