import pytest

from prefer_web.studies import designs
from prefer_web.studies.analysis.results import ArmFlow, Shift, analyse
from prefer_web.studies.dataset import gather
from prefer_web.studies.models import Answer
from prefer_web.studies.participation import consent
from prefer_web.studies.simulation import simulate_study
from tests.support.people import add_students
from tests.support.studies import add_raters, queries_of, rate, sit, url


def test_the_flow_accounts_for_everyone_and_a_missed_test_is_missing(study, classroom):
    complete, absent, leaver, early_leaver, idle, decliner = add_students(classroom, 6)
    for student in (complete, absent, leaver):
        sit(study, student, texts={})
    study.participants.update(arm=study.arms.first())
    sit(study, complete, "post")
    for student in (early_leaver, idle, decliner):
        consent.decide(study, student, agrees=student != decliner)
    consent.withdraw(study, early_leaver)
    designs.close_study(study)
    consent.withdraw(study, leaver)
    for rater in add_raters(study.panel):
        rate(Answer.objects.get(attempted=True), rater, 4, True, False)

    results = analyse(gather(study))
    flow = results.flow
    assert (flow.invited, flow.unanswered, flow.declined, flow.agreed) == (7, 1, 1, 5)
    assert (flow.withdrawn_before_allocation, flow.never_started, flow.randomised) == (1, 1, 3)
    assert flow.arms["Prefer"] == ArmFlow(3, 1, 1, 0, 1, 0)
    pre, post = results.descriptives["Prefer"].values()
    assert (pre.n, pre.mean, post.n, post.mean) == (2, 0, 1, pytest.approx(4 / 7))
    assert results.table_2["rephrased"]["Prefer"] == Shift(0, 2, 2, None)
    assert results.table_2["correctness_rate"]["Prefer"] == Shift(None, 50, None, None)


@pytest.mark.parametrize(
    ("students", "explanation"), [(0, "Too few"), (4, "Too few"), (6, "do not vary")]
)
def test_too_few_or_constant_scores_are_explained(
    client, teacher, study, classroom, students, explanation
):
    for student in add_students(classroom, students):
        for kind in ("pre", "post"):
            sit(study, student, kind, texts={})
    designs.close_study(study)
    client.force_login(teacher)
    page = client.get(url("results", study)).text
    assert (
        explanation in page
        and ">nan" not in page
        and "None" not in page.split("<main")[1].split("<img")[0]
    )
    assert all(client.post(url(kind, study)).status_code == 200 for kind in ("zip", "xlsx"))


def test_the_page_reads_the_results_and_does_not_query_per_student(client, teacher):
    small, large = (simulate_study(teacher, slug=f"of-{n}", students=n) for n in (9, 55))
    client.force_login(teacher)
    assert queries_of(client, url("results", small)) == queries_of(client, url("results", large))
    page = client.get(url("results", large)).text
    assert "Simulated data" in page and "points higher than Dictionary" in page
    assert page.count("data:image/svg+xml") == 3
