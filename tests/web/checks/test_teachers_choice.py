"""Marks without answers, and no checking at all: on every road to an answer."""

import pytest
from django.urls import reverse

from prefer_web.checks.models import Pass, SecondLook, Sentence
from prefer_web.classes.models import Checking, Classroom
from prefer_web.classes.policy import checking_for
from prefer_web.library.access import library_store
from prefer_web.rewrites.work import run_job
from tests.support.corrections import MISTAKEN
from tests.support.library import add_source


@pytest.fixture
def choose(classroom):
    return lambda checking: Classroom.objects.update(checking=checking)


@pytest.fixture
def rewrite(checked, client, monkeypatch):
    monkeypatch.setattr("prefer_web.rewrites.tasks.rewrite.apply_async", lambda *_, **__: None)

    def rewrite():
        start = reverse("rewrites:start", args=[checked.essay.pk])
        started = client.post(start, {"text": MISTAKEN, "cursor": 0}).json()
        run_job(started["source"])
        return started["urls"]["watch"]

    return rewrite


def everything_readable(client):
    download = client.get(reverse("accounts:data")).getvalue().decode()
    return download + client.get("/history/").text


def test_the_teacher_chooses_and_the_strictest_class_holds(client, classroom, student, teacher):
    client.force_login(teacher)
    settings = reverse("classes:class_settings", args=[classroom.pk])
    client.post(settings, {"name": "A", "checking": "marks"})
    client.post(settings, {"name": "B"})
    other = Classroom.objects.create(teacher=teacher, name="C")
    other.members.create(student=student)
    assert (checking_for(student), checking_for(teacher)) == (Checking.MARKS, Checking.ANSWERS)
    other.checking = Checking.OFF
    other.save()
    assert checking_for(student) == Checking.OFF


def test_marks_have_a_kind_and_no_answer(checked, queues, choose, client):
    choose(Checking.MARKS)
    checked.submit(MISTAKEN)
    queues.deliver_all()
    checked.watch()
    assert checked.marks[0][1] == {
        "start": 12, "end": 16, "name": "Agreement", "place": "dog [help] many"
    }  # fmt: skip
    response = checked.look_up(MISTAKEN, "help")
    assert "Correct it yourself" in response.text and not response.context["reply"].offers
    assert "helps" not in response.text + everything_readable(client)


def test_a_second_look_gives_no_answer_either(checked, queues, choose, client):
    choose(Checking.MARKS)
    checked.look_up(MISTAKEN, "help")
    checked.look_again(MISTAKEN, "help")
    queues.deliver(Pass.FULL)
    assert "helps" not in everything_readable(client)
    late = checked.look_again(MISTAKEN, "help").text
    assert "Agreement" in late and "helps" not in late + everything_readable(client)


@pytest.mark.parametrize("checking", [Checking.MARKS, Checking.OFF])
def test_the_answer_is_not_among_the_paraphrases(checked, choose, client, checking):
    add_source(library_store(), "typos", paraphrases={"problme": {"problem": 0.9, "trouble": 0.1}})
    choose(checking)
    pages = checked.look_up("It is a big problme.", "problme").text
    pages += client.post(reverse("writing:search"), {"phrase": "problme"}).text
    assert "problem" not in pages + everything_readable(client)


def test_switched_off_nothing_is_checked(checked, choose, client):
    choose(Checking.OFF)
    assert "Check my writing" not in client.get(checked.essay.get_absolute_url()).text
    checked.submit(MISTAKEN)
    assert checked.news == {"message": "Your teacher has turned checking off."}
    assert "first-row" not in checked.look_up(MISTAKEN, "childrens").text
    assert checked.look_again(MISTAKEN, "childrens").status_code == 204
    assert not (Sentence.objects.exists() or SecondLook.objects.exists())


def test_a_rewrite_begins_with_the_corrected_sentence_while_answers_are_allowed(
    rewrite, choose, client
):
    watch = rewrite()
    first = client.post(watch).json()["versions"][0]
    assert first["text"] == "The big dog helps many children."
    assert "The verb must match its subject" in first["html"]
    choose(Checking.MARKS)
    assert "versions" not in client.post(watch).json()


def test_with_marks_only_a_sentence_is_corrected_by_its_writer_first(rewrite, choose, client):
    choose(Checking.MARKS)
    reply = client.post(rewrite()).json()
    assert reply["versions"] == [] and "Correct it yourself" in reply["message"]
    assert "helps" not in everything_readable(client)


def test_switched_off_a_rewrite_has_no_corrected_version(rewrite, choose, client):
    choose(Checking.OFF)
    reply = client.post(rewrite()).json()
    assert reply["finished"] and not any(each["corrections"] for each in reply["versions"])
    assert "mistake" not in reply["message"]


def test_a_sentence_whose_meaning_is_unclear_is_not_guessed_at(rewrite, client, monkeypatch):
    monkeypatch.setattr(
        "paraphrase_engine.corrections.corrector.Corrector.is_unclear", lambda *_: True
    )
    reply = client.post(rewrite()).json()
    assert reply["versions"] == [] and "cannot tell what this sentence means" in reply["message"]
