from datetime import timedelta

import pytest
from django.utils import timezone

from prefer_web.studies import designs
from prefer_web.studies.models import Attempt, Phase
from prefer_web.studies.participation.clock import give_extra_time
from tests.support.studies import exported, pass_time, seconds_left, sit, start, url


@pytest.fixture
def as_teacher(client, teacher):
    def post(path, data):
        client.force_login(teacher)
        return client.post(path, data, follow=True)

    return post


def closing(**from_now):
    moment = timezone.localtime() + timedelta(**from_now)
    return {"pre-opens_at": "2020-01-01T09:00", "pre-closes_at": f"{moment:%Y-%m-%dT%H:%M:%S}"}


def test_a_late_start_ends_at_the_closing_time(client, study, student):
    study.phases.update(closes_at=timezone.now() + timedelta(minutes=5))
    start(study, student)
    pass_time(seconds=90)
    client.force_login(student)
    client.post(url("clock", study, "pre"))
    assert Attempt.objects.get().deadline == study.phases.first().closes_at


@pytest.mark.parametrize(("loading", "lost"), [(100, 0), (600, 480)])
def test_the_clock_waits_once_and_not_for_long_for_the_page(client, study, student, loading, lost):
    start(study, student)
    client.force_login(student)
    pass_time(seconds=loading)
    assert client.get(url("test", study, "pre")).status_code == 200
    for later in (0, 100):
        pass_time(seconds=later)
        told = client.post(url("clock", study, "pre")).json()["seconds_left"]
        assert told == pytest.approx(1800 - lost - later, abs=20)
    assert Attempt.objects.get().extra_minutes == 0


def test_the_teacher_s_changes_reach_a_running_clock(as_teacher, study, student, classroom):
    start(study, student)
    extra = {"member": classroom.members.get().pk, "minutes": 15}
    assert "now has until" in as_teacher(url("extra_time", study), extra).text
    assert seconds_left() == pytest.approx(45 * 60, abs=20)
    page = as_teacher(url("schedule", study, "pre"), closing(minutes=40))
    assert "1 running test now ends early" in page.text
    assert seconds_left() == pytest.approx(40 * 60, abs=20)
    assert "must still stop then" in as_teacher(url("extra_time", study), extra).text
    as_teacher(url("schedule", study, "pre"), {"close_now": ""})
    # The last keystrokes may still arrive.
    assert seconds_left() == 0 and Attempt.objects.get().is_running


def test_a_closing_time_that_has_passed_needs_a_confirmation(as_teacher, study, student):
    start(study, student)
    path, mistaken = url("schedule", study, "pre"), closing(hours=-12)
    page = as_teacher(path, mistaken)
    assert "1 student is writing" in page.text
    confirmed = {"confirmed": page.context["closes_at"].isoformat()}
    assert "has passed" in as_teacher(path, closing(hours=-11) | confirmed).text
    assert seconds_left() > 1700 and study.phases.first().closes_at is None
    as_teacher(path, mistaken | confirmed)
    assert seconds_left() == 0 and study.phases.first().is_over


@pytest.mark.parametrize("zone", ["America/Los_Angeles", "Asia/Taipei"])
@pytest.mark.parametrize("field", ["opens_at", "closes_at"])
@pytest.mark.parametrize("moment", ["9999-12-31T23:59", "0001-01-01T00:00", "0026-05-01T09:00"])
def test_a_year_at_the_calendar_s_ends_is_refused(as_teacher, draft, settings, zone, field, moment):
    settings.TIME_ZONE = zone
    page = as_teacher(url("schedule", draft, "pre"), {f"pre-{field}": moment, "confirmed": moment})
    assert "Give a year from 2000" in page.text
    assert set(Phase.objects.values_list(field, flat=True)) == {None}


def test_extra_time_is_reported_only_for_the_tests_that_had_it(
    as_teacher, study, classroom, student
):
    def give(minutes):
        given = {"member": classroom.members.get().pk, "minutes": minutes}
        return as_teacher(url("extra_time", study), given).text

    sit(study, student)
    page = give(10)
    assert "Pre-test: student has finished, so this changes nothing" in page
    assert "Post-test: student gets 10 extra minutes" in page
    sit(study, student, "post")
    page = give(45)
    assert "gets 45" not in page and "+45" not in page and page.count("+10 min") == 1
    designs.close_study(study)
    (row,) = exported(study)["participants"]
    assert [row[f"{part}extra_minutes"] for part in ("", "pre_", "post_")] == [10, 0, 10]


def test_extra_time_past_the_closing_time_is_not_reported(study, student):
    study.phases.update(closes_at=timezone.now() + timedelta(minutes=34, seconds=10))
    give_extra_time(study, student, 20)
    assert start(study, student).extra_minutes == 4
