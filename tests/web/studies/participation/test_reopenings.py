from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from paraphrase_engine.errors import InputError
from prefer_web.studies import designs, policy
from prefer_web.studies.analysis.conclusions import conclude
from prefer_web.studies.analysis.results import analyse
from prefer_web.studies.dataset import gather
from prefer_web.studies.models import Attempt, Reopening
from prefer_web.studies.participation.attempts import finish_attempt, save_drafts
from prefer_web.studies.participation.clock import give_extra_time, set_times, start_clock
from prefer_web.studies.participation.reopenings import reopen
from tests.support.people import add_students
from tests.support.studies import exported, pass_time, seconds_left, sit, start, together, url


@pytest.fixture
def cut_off(study, student):
    """The pre-test closed on the student an hour ago, after ten minutes."""
    attempt = start(study, student)
    save_drafts(attempt, {1: "So far."}, revision=0, window="w", sequence=1)
    pass_time(minutes=70)
    Attempt.objects.update(deadline=F("started_at") + timedelta(minutes=10))
    study.phases.filter(kind="pre").update(closes_at=timezone.now() - timedelta(hours=1))
    return Attempt.objects.get()


@pytest.fixture
def path(client, teacher, study, student):
    client.force_login(teacher)
    return url("reopen", study, "pre", student.memberships.get().pk)


def test_a_student_goes_on_where_they_stopped_and_the_export_says_so(
    client, path, study, student, cut_off
):
    assert path in client.get(url("progress", study)).text
    assert client.get(path).context["form"].initial == {"minutes": 20}
    client.post(path, {"minutes": 20, "reason": "Wrong closing time"})
    assert seconds_left() == pytest.approx(1200, abs=20) and policy.help_refusal(student)
    client.force_login(student)
    assert "Go on writing" in client.get(url("take_part", study)).text
    assert "So far." in client.get(url("test", study, "pre")).text
    draft = {"1": "So far, and more.", "window": "new", "sequence": 1, "revision": 1}
    assert client.post(url("save", study, "pre"), draft).status_code == 200
    pass_time(minutes=5)
    client.post(url("finish", study, "pre"))

    designs.close_study(study)
    tables = exported(study)
    (person,), (reopening,) = tables["participants"], tables["reopenings"]
    assert person["pre_minutes"] == pytest.approx(15, abs=0.4)
    assert (person["pre_reopened"], person["pre_timed_out"], person["extra_minutes"]) == (1, 0, 0)
    assert (reopening["phase"], reopening["reason"]) == ("pre", "Wrong closing time")
    assert tables["responses"][0]["answer"] == "So far, and more."
    assert "1 test was reopened" in " ".join(conclude(analyse(gather(study))).cautions)


def test_a_reopened_test_has_a_clock_like_any_other(study, student, cut_off):
    attempt = reopen(cut_off, minutes=20, reason="")
    pass_time(seconds=100)
    start_clock(attempt)
    assert seconds_left() == pytest.approx(1200, abs=20)
    give_extra_time(study, student, 5)
    assert seconds_left() == pytest.approx(1500, abs=20) and Reopening.objects.get().minutes == 25
    set_times(study.phases.get(kind="post"), opens_at=None, closes_at=None)
    assert seconds_left() == pytest.approx(1500, abs=20)
    set_times(study.phases.get(kind="pre"), opens_at=None, closes_at=timezone.now())
    assert seconds_left() == 0


def test_only_that_student_s_test_reopens(study, classroom, student):
    attempt = sit(study, student)
    sit(study, add_students(classroom, 1)[0])
    reopen(attempt, minutes=5, reason="")
    assert list(Attempt.objects.running()) == [attempt]


def test_a_test_reopens_only_while_that_is_fair(client, path, study, student):
    def refusal():
        return client.post(path, {"minutes": 5}, follow=True).text

    assert "no such test" in refusal()
    attempt = start(study, student)
    assert "still running" in refusal()
    finish_attempt(attempt)
    assert "greater than or equal to 1" in client.post(path, {"minutes": 0}).text
    sit(study, student, "post")
    page = refusal()
    assert "started a later test" in page and path not in page
    designs.close_study(study)
    assert "study is closed" in refusal() and not Reopening.objects.exists()


def test_two_windows_reopen_it_once(transactional_db, cut_off):
    def reopens(_window):
        try:
            return bool(reopen(Attempt.objects.get(), minutes=5, reason=""))
        except InputError:
            return False

    assert sum(together(reopens, range(4))) == Reopening.objects.count() == 1
