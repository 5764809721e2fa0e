from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from paraphrase_engine.errors import InputError
from prefer_web.studies import designs, policy, tasks
from prefer_web.studies.models import Answer, Attempt, Participant, Study
from prefer_web.studies.participation import attempts, consent
from prefer_web.studies.participation.clock import set_times
from tests.support.people import add_students
from tests.support.studies import exported, pass_time, queries_of, sit, start, together, url


@pytest.fixture
def save(client, study, student):
    start(study, student)
    client.force_login(student)

    def save(text, window="a", sequence=1, revision=0):
        data = {"1": text, "window": window, "sequence": sequence, "revision": revision}
        return client.post(url("save", study, "pre"), data)

    return save


def first_answer():
    return Answer.objects.first().text


def test_nobody_starts_without_consent_and_declining_costs_nothing(client, study, student):
    client.force_login(student)
    client.post(url("consent", study))
    assert "not taking part" in client.post(url("start", study, "pre"), follow=True).text
    assert study.consents.get().decision == "declined"
    assert not Participant.objects.exists() and policy.help_refusal(student) is None
    client.post(url("consent", study), {"agree": ""})
    assert client.post(url("start", study, "pre")).url == url("test", study, "pre")


def test_a_class_that_starts_at_once_is_balanced(transactional_db, study, classroom):
    students = add_students(classroom, 12)
    for student in students:
        consent.decide(study, student, agrees=True)
    # Each of them clicks twice.
    together(lambda s: attempts.start_attempt(Study.objects.get(), s, "pre"), students * 2)
    cells = Counter(study.participants.values_list("arm", "form_order"))
    assert list(cells.values()) == [2] * 6
    assert (Attempt.objects.count(), Answer.objects.count()) == (12, 84)


def test_closing_reaches_students_who_are_just_starting(transactional_db, study, classroom):
    students = add_students(classroom, 8)
    for student in students:
        consent.decide(study, student, agrees=True)
    closing = timezone.now() + timedelta(minutes=5)

    def act(student):
        own = Study.objects.get()
        if student:
            attempts.start_attempt(own, student, "pre")
        else:
            set_times(own.phases.first(), opens_at=study.opened_at, closes_at=closing)

    together(act, [*students[:4], None, *students[4:]])
    assert list(Attempt.objects.values_list("deadline", flat=True)) == [closing] * 8


def test_strata_are_balanced_each_on_its_own(study, classroom):
    study.stratified = True
    study.save()
    groups = [add_students(classroom, 3, group=group) for group in ("Low", "High")]
    for pair in zip(*groups, strict=True):
        for student in pair:
            start(study, student)
    assert len(set(study.participants.values_list("stratum", "arm"))) == 6


def test_the_arm_is_concealed_from_student_and_teacher(client, study, student, teacher):
    start(study, student)
    study.participants.update(arm=study.arms.get(tool="thesaurus"))
    client.force_login(student)
    pages = [client.get(url("take_part", study)), client.get(url("test", study, "pre"))]
    client.force_login(teacher)
    pages += [client.get(url(name, study)) for name in ("progress", "results", "export")]
    pages.append(client.post(url("zip", study), follow=True))
    assert not any("hesaurus" in page.text or study.seed in page.text for page in pages)


def test_the_post_test_uses_the_other_form_and_the_delayed_test_the_first(study, student):
    study.phases.create(kind="delayed", opens_at=timezone.now())
    taken = [sit(study, student, kind) for kind in ("pre", "post", "delayed")]
    assert "".join(each.answers.first().paragraph.form for each in taken) in ("ABA", "BAB")


def test_tests_are_taken_in_order_and_only_while_open(study, student):
    study.phases.create(kind="delayed", opens_at=timezone.now())

    def refusal(kind):
        with pytest.raises(InputError) as raised:
            start(study, student, kind)
        return str(raised.value)

    assert "took the pre-test" in refusal("post")
    attempt = start(study, student)
    assert "Finish the test" in refusal("post")
    attempts.finish_attempt(attempt)
    assert "post-test first" in refusal("delayed")
    study.phases.filter(kind="post").update(opens_at=timezone.now() + timedelta(hours=1))
    assert "not open yet" in refusal("post")
    study.phases.filter(kind="post").update(closes_at=timezone.now())
    assert "has closed" in refusal("post")
    assert start(study, student, "delayed").is_running


def test_each_save_tells_the_time_left(save):
    pass_time(minutes=10)
    assert save(" One\r\ntwo ").json() == {
        "revision": 1,
        "seconds_left": pytest.approx(1200, abs=20),
    }
    assert first_answer() == " One\ntwo "


def test_a_draft_on_its_way_at_the_deadline_counts_and_a_later_one_does_not(save):
    pass_time(minutes=30)
    assert save("Last words").json()["seconds_left"] == 0
    pass_time(seconds=11)
    assert save("Too late", sequence=2).status_code == 404
    assert first_answer() == "Last words"


def test_the_server_closes_the_attempt_of_a_closed_browser(save, student):
    save("Left behind")
    tasks.tidy()
    assert policy.help_refusal(student) and Attempt.objects.get().finished_at is None
    pass_time(minutes=31)
    assert policy.help_refusal(student) is None
    tasks.tidy()
    attempt = Attempt.objects.get()
    assert attempt.finished_at == attempt.deadline and first_answer() == "Left behind"


def test_nothing_changes_after_handing_in(client, save, study):
    save("Mine")
    client.post(url("finish", study, "pre"))
    client.post(url("start", study, "pre"))
    assert save("Second thoughts", sequence=2).status_code == 404
    assert client.get(url("test", study, "pre")).url == url("take_part", study)
    assert first_answer() == "Mine"


def test_late_and_stale_saves_do_not_overwrite_newer_text(save):
    save("Newer", sequence=2)
    assert save("Older", sequence=1).status_code == 200
    assert save("From a forgotten tab", window="b").status_code == 409
    assert first_answer() == "Newer"


def test_one_answer_that_is_too_long_does_not_stop_the_others(client, save, study):
    save("Short enough")
    draft = {"1": "😀" * 5001, "2": "😀" * 5000, "window": "a", "sequence": 2, "revision": 1}
    reply = client.post(url("save", study, "pre"), draft)
    assert reply.status_code == 400 and "too long: 1." in reply.json()["message"]
    assert [answer.text for answer in Answer.objects.all()[:2]] == ["Short enough", draft["2"]]


def test_withdrawal_deletes_the_data_leaves_a_count_and_is_final(
    client, save, study, student, classroom
):
    arm = study.participants.get().arm
    for _click in range(2):
        client.post(url("withdraw", study))
    client.post(url("consent", study), {"agree": ""})
    assert not any(model.objects.exists() for model in (Participant, Attempt, Answer))
    assert {each: each.withdrawn for each in study.arms.filter(withdrawn__gt=0)} == {arm: 1}
    assert start(study, add_students(classroom, 1)[0]).participant.position == 1


def test_the_questionnaire_follows_the_post_test_once(client, study, student):
    study.questions = "It helped.\nIt was fun."
    study.save()
    client.force_login(student)
    sit(study, student)
    assert client.get(url("questionnaire", study)).status_code == 302
    sit(study, student, "post")
    client.post(url("questionnaire", study), {"q2": 4, "comment": "Fine"})
    client.post(url("questionnaire", study), {"q1": 1})
    assert study.participants.values_list("agreement", "comment").get() == ([None, 4], "Fine")


def test_progress_is_live_and_does_not_query_per_student(
    client, study, teacher, student, classroom
):
    start(study, student)
    client.force_login(teacher)
    few = queries_of(client, url("progress", study))
    for classmate in add_students(classroom, 3):
        sit(study, classmate)
    assert queries_of(client, url("progress", study)) == few
    assert (
        "1 writing, 3 finished" in client.get(url("progress", study), HTTP_HX_REQUEST="true").text
    )


def test_empty_boxes_and_the_share_that_is_copied(study, student):
    Study.objects.update(prefilled=False)
    attempt = start(study, student)
    assert set(attempt.answers.values_list("text", flat=True)) == {""}
    copied = " ".join(attempt.answers.first().paragraph.text.split()[:9])
    sit(study, student, texts={1: copied, 2: "Nothing like it."})
    sit(study, student, "post", texts={})
    designs.close_study(study)
    (person,) = exported(study)["participants"]
    assert (person["pre_copied"], person["post_copied"], person["post"]) == (0.75, None, 0)


def test_background_is_asked_once_after_consent(client, study, student):
    Study.objects.update(background_questions="Years | 0–3 | 4 or more\nSubject")
    client.force_login(student)
    answers = {"first_language": "es", "background1": "0–3", "background2": "Law"}
    assert client.post(url("background", study), answers).status_code == 404
    sit(study, student, texts={})
    client.post(url("background", study), answers | {"proficiency": "Z9"})
    assert "your first language" in client.get(url("take_part", study)).text
    for given in (answers, {}):
        client.post(url("background", study), given)
    assert "your first language" not in client.get(url("take_part", study)).text
    designs.close_study(study)
    (person,) = exported(study)["participants"]
    assert person.items() >= (answers | {"proficiency": None}).items()
