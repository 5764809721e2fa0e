import shutil
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest
from celery.exceptions import NotRegistered
from django.core.cache import cache

import paraphrase_engine
from paraphrase_engine.errors import InputError
from paraphrase_engine.phrases.judge.weights import Weights
from prefer_web.library import suggesters
from prefer_web.runtime.workers import NoAnswer, ask
from prefer_web.studies import designs, tasks
from prefer_web.studies.analysis.conclusions import conclude
from prefer_web.studies.analysis.results import Deviations, analyse
from prefer_web.studies.dataset import gather
from prefer_web.studies.models import Attempt, Fingerprint, ToolUse
from prefer_web.studies.participation import consent
from prefer_web.studies.participation.attempts import finish_attempt
from prefer_web.studies.participation.reopenings import reopen
from prefer_web.studies.treatment import fingerprints
from prefer_web.studies.treatment.reports import code_reports
from prefer_web.studies.views import tools
from tests.support.people import add_students
from tests.support.studies import exported, sit, start_post_test, url
from tests.support.workers import running_worker

SELECTION = {"text": "It is important.", "start": 6, "end": 15, "selected": "important"}
OTHER = {"parts": {"code": "other"}, "labels": {}}


@pytest.fixture(scope="module")
def _upgraded_process(_phrases_process, tmp_path_factory):
    """A worker elsewhere, on its own queue, whose engine shows one suggestion only."""
    root = tmp_path_factory.mktemp("upgraded")
    engine = Path(paraphrase_engine.__file__).parent
    answers = shutil.copytree(engine, root / engine.name) / "phrases" / "answers.py"
    original = answers.read_text("utf-8")
    answers.write_text(f"{original}MAX_SUGGESTIONS = 1\n", "utf-8")
    (root / "prefer_web").symlink_to(engine.with_name("prefer_web"))
    # Celery puts the current folder first, so the copy must be imported before it starts.
    (root / "sitecustomize.py").write_text("import paraphrase_engine\n")
    with running_worker("upgraded", PYTHONPATH=str(root)):
        pins = {"versions": suggesters.current_library().versions, "models": {}}
        arguments = [pins, "prw", "big", 0, 3]
        tasks.suggest.apply_async(arguments, queue="upgraded", ignore_result=False).get(120)
        # What is on its disk is no longer what it runs.
        answers.write_text(original, "utf-8")
        yield


@pytest.fixture
def upgrade(_upgraded_process, transactional_db, monkeypatch):
    def upgrade():
        cache.clear()
        for task in (tasks.reports, tasks.suggest, tasks.synonyms):
            monkeypatch.setattr(task, "apply_async", partial(task.apply_async, queue="upgraded"))

    return upgrade


@pytest.fixture
def press_start(client, study):
    def press_start(student, kind):
        consent.decide(study, student, agrees=True)
        client.force_login(student)
        return client.post(url("start", study, kind), follow=True).text

    return press_start


@pytest.fixture
def decide(client, study, teacher):
    def decide(**choice):
        client.force_login(teacher)
        shown = [each.digest for each, _ in client.get(url("overview", study)).context["changes"]]
        return client.post(url("changed_help", study), {"digest": shown, **choice}, follow=True)

    return decide


def look_up(client, study, student):
    client.force_login(student)
    return client.post(url("look_up", study, "post", 1), SELECTION)


def test_the_worker_s_fingerprints_are_taken_at_opening(study, student, press_start):
    taken = {each.tool: each.parts for each in study.fingerprints.filter(at_opening=True)}
    assert taken == {tool: code_reports()[tool]["parts"] for tool in ("prefer", "thesaurus")}
    assert "Your version" in press_start(student, "pre") and study.fingerprints.count() == 2


def test_an_upgrade_holds_new_tests_until_the_teacher_agrees(
    client, study, classroom, student, teacher, upgrade, press_start, decide
):
    waiting, latecomer = add_students(classroom, 2)
    sit(study, waiting)
    start_post_test(study, student, "prefer")
    look_up(client, study, student)
    upgrade()

    for who, kind in [(waiting, "post"), (latecomer, "pre")]:
        assert "Your teacher must agree" in press_start(who, kind)
    assert Attempt.objects.count() == 3 and study.participants.get(student=latecomer).arm is None
    assert "crucial" in look_up(client, study, student).text
    client.force_login(teacher)
    assert "See what changed" in client.get(url("progress", study)).text
    page = client.post(url("schedule", study, "post"), {"open_now": ""}, follow=True).text
    assert "was not opened" in page and "What changed: Prefer’s own code." in page
    assert "still differs" in decide().text
    assert "Tests can start again" in decide(agree="").text
    assert "Your version" in press_start(waiting, "post")

    for attempt in Attempt.objects.all():
        finish_attempt(attempt)
    designs.close_study(study)
    tables = exported(study)
    first, later = (row for row in tables["fingerprints"] if row["tool"] == "prefer")
    assert (first["at_opening"], later["at_opening"]) == (1, 0) and later["agreed_at"]
    assert len(tables["fingerprints"]) == 3, "the thesaurus does not use the changed module"
    assert [(row["fingerprint"], row["shown"]) for row in tables["lookups"]] == [
        (first["fingerprint"], "crucial|essential|vital"),
        (later["fingerprint"], "crucial"),
    ]
    results = analyse(gather(study))
    assert results.deviations == Deviations(1, 1, 1, 0, 0)
    assert "The help changed" in " ".join(conclude(results).cautions)


def test_a_look_up_notices_a_worker_that_no_check_reached(client, study, student, upgrade):
    attempt = start_post_test(study, student, "prefer")
    upgrade()
    assert look_up(client, study, student).status_code == 200 and study.is_held
    finish_attempt(attempt)
    with pytest.raises(InputError, match="help has changed"):
        reopen(attempt, minutes=5, reason="")


@pytest.mark.parametrize("answered", [False, True])
def test_a_change_that_was_undone_is_forgotten_unless_it_answered(study, student, decide, answered):
    attempt = start_post_test(study, student, "prefer")
    digest = fingerprints.note(study, "prefer", OTHER)
    if answered:
        attempt.tool_uses.create(phrase="big", fingerprint=digest)
    decide()
    assert study.is_held == answered


def test_the_teacher_agrees_only_to_what_they_were_shown(study):
    shown = fingerprints.note(study, "prefer", OTHER)
    fingerprints.note(study, "thesaurus", OTHER | {"parts": {"code": "newer"}})
    fingerprints.agree(study, [shown])
    assert [each.tool for each, _parts in fingerprints.pending_changes(study)] == ["thesaurus"]


def failing_with(error):
    def fail(*arguments, **options):
        raise error

    return fail


def test_a_worker_from_before_fingerprints_counts_as_a_change(client, study, student, monkeypatch):
    start_post_test(study, student, "thesaurus")
    monkeypatch.setattr(tools, "ask", lambda *arguments: ask(*arguments)["meanings"])
    client.force_login(student)
    assert "crucial" in client.post(url("thesaurus", study, "post"), {"phrase": "important"}).text
    assert ToolUse.objects.get().fingerprint == Fingerprint.UNRECORDED and study.is_held
    monkeypatch.setattr(fingerprints, "ask", failing_with(NotRegistered("reports")))
    assert fingerprints.check(study) is None and len(fingerprints.pending_changes(study)) == 2


def test_without_a_worker_only_the_post_test_waits(study, student, press_start, monkeypatch):
    monkeypatch.setattr(fingerprints, "ask", failing_with(NoAnswer()))
    assert "Your version" in press_start(student, "pre")
    finish_attempt(Attempt.objects.get())
    study.participants.update(arm=study.arms.get(tool="link"))
    assert "help is not answering" in press_start(student, "post") and not study.is_held


def test_a_study_without_fingerprints_starts_nothing_unchecked(
    study, student, press_start, monkeypatch
):
    study.fingerprints.update(digest=Fingerprint.UNRECORDED)
    monkeypatch.setattr(fingerprints, "ask", failing_with(NoAnswer()))
    assert "help is not answering" in press_start(student, "pre")


def test_the_library_alone_never_answers_for_the_models(
    client, study, classroom, student, press_start
):
    (waiting,) = add_students(classroom, 1)
    sit(study, waiting)
    start_post_test(study, student, "prefer")
    study.method = "context"
    study.save()
    assert "models are not ready" in look_up(client, study, student).text
    assert "models are not ready" in press_start(waiting, "post")
    assert Attempt.objects.latest("pk").failed_lookups == 1
    assert not ToolUse.objects.exists() and not study.is_held


def test_weights_and_models_count_only_for_the_method_that_uses_them(
    study, settings, tmp_path, monkeypatch, tiny_phrase_models, tiny_phrase_weights
):
    def parts_with(weights, models, method="context"):
        settings.PHRASE_WEIGHTS, settings.PHRASE_MODELS = weights, models
        parts = tasks.suggest(study.pins, method, "A big dog.", 2, 5)["report"]["parts"]
        assert parts == tasks.reports(study.pins, method, ["prefer"])["prefer"]["parts"]
        return parts

    monkeypatch.setattr(suggesters, "LOADING_PATIENCE_SECONDS", 120)
    models = {role: str(folder) for role, folder in tiny_phrase_models.items()}
    first = parts_with(tiny_phrase_weights, models)
    moved = models | {"entailment": str(shutil.copytree(models["entailment"], tmp_path / "moved"))}
    assert parts_with(shutil.copytree(tiny_phrase_weights, tmp_path / "copy"), moved) == first
    assert all(
        each.digest in first["models"] for each in suggesters.loaded_models().snapshots.values()
    )

    weights = Weights.load(tiny_phrase_weights)
    probes = {name: values + 1 for name, values in weights.judge.probes.items()}
    (retrained := tmp_path / "retrained").mkdir()
    replace(weights, judge=replace(weights.judge, probes=probes)).save(retrained)
    assert {part for part, _ in parts_with(retrained, models).items() - first.items()} == {
        "weights"
    }
    assert parts_with(retrained, models, "prw") == code_reports()["prefer"]["parts"]
