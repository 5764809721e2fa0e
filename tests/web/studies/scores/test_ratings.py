import json
import re
from uuid import UUID

import pytest
from django.urls import reverse

from paraphrase_engine.errors import InputError
from prefer_web.accounts.models import Role, User
from prefer_web.studies import designs, home
from prefer_web.studies.analysis.results import analyse
from prefer_web.studies.dataset import gather
from prefer_web.studies.models import Answer, Panel, Rating, Study
from prefer_web.studies.scores import panels, ratings
from tests.support.people import add_students
from tests.support.studies import add_raters, queries_of, rate, sit, url


@pytest.fixture
def raters(study, student):
    sit(study, student)
    sit(
        study,
        student,
        "post",
        texts={number: f"Answer {number}." for number in range(1, 7)} | {7: " "},
    )
    designs.close_study(study)
    return add_raters(study.panel)


@pytest.fixture
def answer(raters):
    return Answer.objects.filter(attempted=True).first()


def pre_scores(study):
    return gather(study).people[0].scores("pre")


def test_rating_waits_for_the_study_to_close(client, study, student):
    token = sit(study, student).answers.first().token
    client.force_login(add_raters(study.panel)[0].user)
    assert "nothing to rate yet" in client.get(url("rate", study)).text
    assert client.get(url("rate_answer", study, token)).status_code == 404


def test_each_rater_gets_every_attempted_answer_in_their_own_order(study, raters):
    study.panel.seed = "fixed"
    for number, answer in enumerate(Answer.objects.all()):
        Answer.objects.filter(pk=answer.pk).update(token=UUID(int=number))
    first, second = (ratings.waiting_for(study, rater) for rater in raters)
    assert len(first) == 7 and set(first) == set(second) and sorted(first) != first != second
    rate(Answer.objects.get(token=first[0]), raters[0], 1)
    assert ratings.waiting_for(study, raters[0]) == first[1:]
    assert ratings.waiting_for(study, raters[1]) == second


def test_the_page_is_blind(client, study, raters, answer):
    rate(answer, raters[1], 4, True, True)
    User.objects.filter(username="student").update(username="s00123", name="Åsa")
    client.force_login(raters[0].user)
    response = client.get(url("rate_answer", study, answer.token))
    page, participant = response.text.split("<main")[1], study.participants.get()
    assert not re.search(
        rf"s00123|Åsa|pre-test|post-test|checked|{participant.code}|{participant.arm}", page, re.I
    )
    assert [change[4] for change in response.context["changes"]] == [None, None]
    for name in ("results", "raters", "progress", "export"):
        assert client.get(url(name, study)).status_code == 404


def test_a_rating_is_stored_and_shown_again(client, study, raters, answer):
    client.force_login(raters[0].user)
    path, changes = (
        url("rate_answer", study, answer.token),
        [[0, 2, 0, 3, True], [5, 5, 6, 7, False]],
    )
    client.post(path, {"score": 3, "changes": json.dumps(changes)})
    assert Rating.objects.get().changes[0].answer.of(answer.text).startswith("Indeed, ")
    context = client.get(path).context
    assert (context["score"], context["changes"]) == (3, changes)


@pytest.mark.parametrize(
    ("score", "changes", "message"),
    [
        ("", "[]", "Give the answer a score"),
        (5, "[]", "valid choice"),
        (1, "[[0, 1, 0, 1, null]]", "Mark each change"),
        (1, "[[0, 2, 0, 1, true], [1, 3, 2, 3, true]]", "share a word"),
        (1, "[[0, 999, 0, 1, true]]", "could not be read"),
        (1, "[[1, 1, 1, 1, true]]", "could not be read"),
        (1, '{"a": 1}', "could not be read"),
    ],
)
def test_a_faulty_rating_is_refused(client, study, raters, answer, score, changes, message):
    client.force_login(raters[0].user)
    response = client.post(
        url("rate_answer", study, answer.token), {"score": score, "changes": changes}
    )
    assert message in response.text and not Rating.objects.exists()


def test_a_score_needs_every_rater_and_is_their_mean(study, raters, answer):
    rate(answer, raters[0], 4, True, True)
    assert pre_scores(study) is None
    rate(answer, raters[1], 1, False)
    scores = pre_scores(study)
    assert (scores.score, scores.rephrased, scores.correct) == (pytest.approx(2.5 / 7), 1.5, 1)


def test_adjudication_decides_and_the_original_scores_stay(client, study, teacher, raters, answer):
    path = url("adjudicate", study, answer.token)
    client.force_login(teacher)
    rate(answer, raters[0], 4)
    assert client.get(path).status_code == 404
    rate(answer, raters[1], 1)
    assert path in client.get(url("raters", study)).text
    assert "R2 gave 1" in client.get(path).text
    client.post(path, {"score": 2, "changes": "[]"})
    client.force_login(raters[0].user)
    assert (
        "has been settled"
        in client.post(url("rate_answer", study, answer.token), {"score": 2}).text
    )
    assert pre_scores(study).score == pytest.approx(2 / 7)
    assert sorted(answer.ratings.values_list("score", flat=True)) == [1, 2, 4]


def test_settling_starts_from_what_the_raters_agree_on_and_is_counted(
    client, study, teacher, raters, answer
):
    rate(answer, raters[0], 3, True, True)
    rate(answer, raters[1], 3, True, False)
    client.force_login(teacher)
    assert "1 left to settle" in client.get(url("raters", study)).text
    assert analyse(gather(study)).rating.unsettled == 1
    page = client.get(url("adjudicate", study, answer.token)).context
    assert [change[-1] for change in page["changes"]] == [True, None] and page["score"] == 3
    rate(answer, None, 3, True, True)
    assert "0 left to settle" in client.get(url("raters", study)).text
    assert analyse(gather(study)).rating.unsettled == 0


def test_the_study_s_own_rubric_sets_the_scale(client, study, raters, answer):
    Study.objects.update(rubric="Bad\nFair\nGood")
    client.force_login(raters[0].user)
    path = url("rate_answer", study, answer.token)
    assert "<kbd>2</kbd> Good" in client.get(path).text
    assert [item.detail for item in home.items(raters[0].user)] == ["Answers left to rate: 7"]
    for score in (2, 3):
        client.post(path, {"score": score, "changes": "[]"})
    assert answer.ratings.get().score == 2 and gather(Study.objects.get()).score_levels == 3


def test_the_results_say_who_is_awaited(client, study, teacher, raters, answer):
    for each in Answer.objects.filter(attempted=True):
        for rater in raters:
            rate(each, rater, 2)
    client.force_login(teacher)
    assert "Waiting for" not in client.get(url("results", study)).text
    assert "If you add a rater now" in client.get(url("raters", study)).text
    (late,) = add_raters(study.panel, 1)
    rate(answer, late, 2)
    page = client.get(url("results", study)).text
    assert re.findall("Waiting for [^<]*", page) == [f"Waiting for R3, {late.user}: 6 of 7 left"]


def test_a_removed_rater_stops_counting_but_is_not_erased(client, study, teacher, raters, answer):
    (third,) = add_raters(study.panel, 1)
    for rater, score in zip([*raters, third], [2, 2, 0], strict=True):
        rate(answer, rater, score)
    client.force_login(teacher)
    client.post(reverse("studies:rater_remove", args=[third.pk]))
    assert pre_scores(study).score == pytest.approx(2 / 7) and third.ratings.exists()
    with pytest.raises(InputError, match="no longer one of the raters"):
        rate(answer, third, 4)
    client.force_login(third.user)
    assert client.get(url("rate", study)).status_code == 404


def test_the_teacher_makes_raters_but_cannot_take_over_a_shared_one(client, study, teacher, admin):
    client.force_login(teacher)
    add = reverse("studies:rater_add", args=[study.panel_id])
    user = client.post(add, {"name": "Sam Lee"}).context["slips"][0].user
    assert (user.username, user.role) == ("sam-lee", Role.RATER)
    assert "No teacher or rater" in client.post(add, {"username": "student"}, follow=True).text
    client.post(add, {"username": "admin"})
    own, known = (reverse("studies:rater_password", args=[r.pk]) for r in study.panel.raters.all())
    assert client.post(own).context["slips"]
    panels.seat(Panel.objects.create(owner=admin), user)
    assert all("an admin" in client.post(path, follow=True).text for path in (own, known))


def test_pages_do_not_query_per_answer(client, study, teacher, classroom):
    for student in add_students(classroom, 4):
        sit(study, student)
    designs.close_study(study)
    raters, counts = add_raters(study.panel), set()
    client.force_login(teacher)
    for answer in Answer.objects.filter(attempted=True):
        for score, rater in enumerate(raters):
            rate(answer, rater, score)
        counts.add(queries_of(client, url("raters", study)))
    assert len(counts) == 1
