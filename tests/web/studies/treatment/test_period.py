"""The treatment period: whose help it sets and when, and the dose that it counts."""

import json
from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from paraphrase_engine.errors import InputError
from prefer_web.assignments import works
from prefer_web.classes import policy
from prefer_web.classes.enrolment import enrol
from prefer_web.classes.models import Checking, Classroom
from prefer_web.classes.rosters.entries import Entry
from prefer_web.library.access import library_store
from prefer_web.studies import designs
from prefer_web.studies.models import Attempt, Dose, Period, Study, Tally
from prefer_web.studies.participation import consent
from prefer_web.studies.treatment.period import note_library_changes, set_period, withheld_help
from prefer_web.writing.essays import create_essay, save_essay
from prefer_web.writing.help import Help, help_for
from prefer_web.writing.home import waiting_for
from tests.support.people import NEW_ACCOUNT, add_students
from tests.support.studies import exported, sit, start, url

SELECTION = {"text": "A big dog.", "start": 2, "end": 5, "selected": "big"}


@pytest.fixture
def draft(draft):
    Period.objects.create(study=draft, weeks=2)
    draft.aided_post_test = False
    draft.save()
    return draft


def begin(study):
    set_period(study, starts_at=timezone.now(), ends_at=None)


def treat(study, student, tool, **arm):
    sit(study, student, texts={})
    study.arms.filter(tool=tool).update(**arm)
    study.participants.filter(student=student).update(arm=study.arms.get(tool=tool))
    begin(study)


def on_home_page(student):
    return [str(item.detail) for _, items in waiting_for(student) for item in items]


def dose():
    return {(each.day, each.kind): each.count for each in Dose.objects.all()}


def test_the_server_gives_an_arm_its_help_and_no_other(client, phrases_worker, study, student):
    treat(study, student, "thesaurus", extras=["corrections"])
    client.force_login(student)
    essay = create_essay(student, text=SELECTION["text"])

    def status(name, *args, **fields):
        return client.post(reverse(name, args=args), SELECTION | fields).status_code

    assert status("writing:look_up", essay.pk) == status("writing:search", phrase="big") == 403
    assert status("rewrites:start", essay.pk, cursor=0) == 403
    assert status("studies:period_link", essay.pk) == 403
    assert status("checks:submit", essay.pk) == 200
    assert status("studies:period_thesaurus", essay.pk, phrase="big") == 200
    assert "Thesaurus" in client.get(essay.get_absolute_url()).text
    assert dose() == {(1, "lookups"): 1}


def test_an_assignment_s_limit_and_a_test_bind_the_arm_s_own_tool(
    client, study, student, assignment
):
    treat(study, student, "link")
    client.force_login(student)
    path = reverse("studies:period_link", args=[works.start(assignment, student).pk])
    assert client.get(path).url == designs.PAPER_DICTIONARY
    type(assignment).objects.update(phrases=False)
    assert client.get(path).status_code == 403
    attempt = start(study, student, "post")
    assert attempt.tool == "none"
    assert client.get(url("link", study, "post")).status_code == 403
    assert dose() == {(1, "lookups"): 1}


@pytest.mark.parametrize("way", ["post-test", "withdrawal", "end", "closing", "removal"])
def test_the_usual_help_comes_back(study, student, way):
    treat(study, student, "prefer", method="sbp", extras=["coach"])
    assert help_for(student) == Help(Checking.OFF, method="sbp", rewrites=False)
    {
        "post-test": lambda: sit(study, student, "post"),
        "withdrawal": lambda: consent.withdraw(study, student),
        "end": lambda: set_period(study, starts_at=None, ends_at=timezone.now()),
        "closing": lambda: designs.close_study(study),
        "removal": lambda: student.memberships.all().delete(),
    }[way]()
    assert help_for(student) == Help()


def test_only_those_who_agreed_and_took_the_pre_test_are_treated(study, classroom, student):
    decliner, silent, absent = add_students(classroom, 3)
    consent.decide(study, decliner, agrees=False)
    consent.decide(study, absent, agrees=True)
    sit(study, student)
    assert help_for(student) == Help()
    with pytest.raises(InputError, match="have not begun"):
        start(study, student, "post")
    assert on_home_page(student) == []
    begin(study)
    assert on_home_page(student) == ["Post-test: open now."]
    for each in (decliner, silent, absent):
        assert help_for(each) == Help()
        each.lookups.create(phrase="big", found=False)
    assert dose() == {} and help_for(student) != Help()
    home = [on_home_page(each) for each in (decliner, silent, absent)]
    assert home == [[], ["A study. You can say no."], ["Pre-test: open now."]]


def test_the_codes_of_a_study_s_classes_make_no_second_account_in_its_period(
    client, teacher, study, classroom, student, outsider
):
    def join(where, username):
        fields = NEW_ACCOUNT | {"code": where.join_code, "username": username}
        return Client().post(reverse("classes:join"), fields).status_code

    second, apart = (Classroom.objects.create(teacher=teacher, name=name) for name in "BC")
    study.classes.create(classroom=second)
    treat(study, student, "link")
    assert [join(each, "twin") for each in (classroom, second, apart)] == [403, 403, 302]
    client.force_login(teacher)
    assert "the code makes no new accounts" in client.get(classroom.get_absolute_url()).text
    # A list, a learning platform and an account that exists still bring newcomers.
    assert enrol(classroom, [Entry(1, "Bo Chen")]) and not policy.new_account_refusal(classroom)
    client.force_login(outsider)
    client.post(reverse("classes:join"), {"code": classroom.join_code})
    assert classroom.members.filter(student=outsider).exists()
    set_period(study, starts_at=None, ends_at=timezone.now())
    assert join(classroom, "newcomer") == 302


def test_an_undo_takes_back_only_what_was_counted_and_from_its_own_day(study, student):
    essay, other = create_essay(student), create_essay(student)
    sequence = iter(range(1, 99))

    def save(essay, *words):
        entry = {"kind": "correction", "source": 0, "rank": 0, "start": None, "end": None}
        accepted = [entry | {"original": "secret", "replacement": each} for each in words]
        where = {"revision": 0, "window": "w", "sequence": next(sequence)}
        save_essay(essay, title="", text="x", accepted=accepted, **where)
        return {day: count for (day, _kind), count in dose().items()}

    save(essay, "old", "older")
    save(other, "new")
    treat(study, student, "prefer", extras=["corrections"])
    assert save(essay, "old", "older", "new", "new") == {1: 2}
    assert save(essay, "older", "new", "new") == save(other) == {1: 2}
    assert save(essay, "old", "older", "new", "new") == {1: 2}, "a redo of earlier help"
    Period.objects.update(starts_at=F("starts_at") - timedelta(days=1))
    assert save(essay, "old", "new", "new", "newer") == {1: 2, 2: 1}
    assert save(essay, "old", "new", "newer") == {1: 1, 2: 1}
    assert save(essay, "old", "new", "newest") == {1: 1, 2: 1}
    assert "secret" not in str(list(Tally.objects.values()))
    assert save(essay) == {}
    designs.close_study(study)
    assert not Tally.objects.exists()


def test_dose_follows_undo_outlives_deleting_and_goes_with_a_withdrawal(
    client, phrases_worker, study, student
):
    client.force_login(student)
    essay = create_essay(student, text=SELECTION["text"])
    look_up = reverse("writing:look_up", args=[essay.pk])
    sequence = iter(range(1, 99))

    def save(*kinds):
        entry = dict.fromkeys(["original", "replacement", "before", "after"], "secret")
        entry |= {"source": 0, "rank": 0, "start": None, "end": None}
        draft = {"text": "x", "revision": 0, "window": "w", "sequence": next(sequence)}
        draft["accepted"] = json.dumps([entry | {"kind": kind} for kind in kinds])
        assert client.post(reverse("writing:save", args=[essay.pk]), draft).status_code == 200

    client.post(look_up, SELECTION)
    save("phrase")
    treat(study, student, "prefer", extras=["corrections", "rewrites"])
    client.post(look_up, SELECTION)
    save("phrase", "phrase", "correction", "correction")
    for model, fields in [(Period, ["starts_at"]), (Attempt, ["started_at", "finished_at"])]:
        model.objects.update(**{field: F(field) - timedelta(days=2) for field in fields})
    save("phrase", "phrase", "correction", "rewrite")
    student.rewrites.create(essay=essay, sentence="x")
    student.reviews.create(right=False)
    student.exercises.create(essay=essay).attempts.create(text="x", marks={})
    client.post(reverse("writing:forget_history"))
    client.post(reverse("writing:delete", args=[essay.pk]))
    assert not student.essays.exists() and not student.lookups.exists()
    assert dose() == {
        (1, "lookups"): 1,
        (1, "accepted_phrases"): 1,
        (1, "accepted_corrections"): 1,
        (3, "accepted_rewrites"): 1,
        (3, "rewrites"): 1,
        (3, "practice"): 1,
        (3, "coach"): 1,
    }
    designs.close_study(study)
    tables = exported(study)
    (person,) = tables["participants"]
    assert (person["period_days"], person["active_days"], person["dose_lookups"]) == (2, 2, 1)
    assert "secret" not in str(tables) and "big" not in str(tables)
    consent.withdraw(study, student)
    assert dose() == {}


def test_a_student_is_in_one_treatment_period_at_a_time(study, classroom, student):
    second, plain = (designs.create_study(classroom, title, as_in_paper=True) for title in "AB")
    Period.objects.create(study=second, weeks=1)
    Study.objects.update(state=Study.State.OPEN)
    treat(study, student, "link")
    with pytest.raises(InputError, match="already in the study “Paraphrasing”"):
        consent.decide(second, student, agrees=True)
    consent.decide(plain, student, agrees=True)
    assert student.consents.count() == 2
    sit(study, student, "post")
    consent.decide(second, student, agrees=True)
    assert student.participations.count() == 3


def test_the_period_is_no_longer_than_the_consent_text_says_and_runs_once(client, teacher, study):
    assert study.consent_text.count("for up to 2 weeks") == 1
    client.force_login(teacher)

    def post(**fields):
        return client.post(url("schedule_period", study), fields, follow=True).text

    def ending_in(days):
        end = timezone.localtime() + timedelta(days=days)
        return post(**{"period-ends_at": end.strftime("%Y-%m-%dT%H:%M")})

    assert "a start too" in ending_in(3)
    assert "Under way" in post(start_now="")
    began = Period.objects.get().starts_at
    assert "longer than the consent text" in ending_in(15)
    assert "That end has passed" in ending_in(-1)
    ending_in(3)
    post(start_now="")
    period = Period.objects.get()
    assert period.starts_at == began and (period.ends_at - began).days < 4
    post(end_now="")
    assert "cannot begin again" in post(start_now="")


def test_what_would_spoil_the_treatment_is_reported(study, classroom, student):
    treat(study, student, "prefer", extras=["rewrites"])
    assert withheld_help(study) == []
    classroom.rewriting = False
    classroom.save()
    assert "ENG101 limit this help: Sentence rewrites" in withheld_help(study)[0]
    note_library_changes()
    assert Period.objects.get().library_changed_at is None
    versions = library_store().current().versions
    Study.objects.update(pins=study.pins | {"versions": versions | {"gone": 1}})
    note_library_changes()
    assert Period.objects.get().library_changed_at
