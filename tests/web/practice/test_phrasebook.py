import csv
import io
import json

import pytest

from paraphrase_engine.corrections.answers import Correction
from paraphrase_engine.corrections.reasons import Reason
from paraphrase_engine.english.spans import Span
from prefer_web.classes.models import Checking
from prefer_web.practice import proofs
from prefer_web.practice.models import SavedPhrase
from prefer_web.runtime.workers import NoAnswer
from prefer_web.writing.help import Help
from tests.support.editor import entry, save


def anki_rows(learner):
    file = learner.client.get("/phrasebook/anki.csv").content.decode("utf-8-sig")
    settings, _, *cards = csv.reader(io.StringIO(file))
    assert settings == ["#separator:Comma"]
    return cards


def test_saving_again_adds_a_translation_and_never_drops_one(learner, student):
    offer = {"text": "crucial", "start": 9, "end": 18, "replacement": "crucial"}
    lookup = student.lookups.create(
        essay=student.essays.create(),
        key="important",
        sentence="Sleep is important.",
        offers=[offer],
        found=True,
    )
    kept = []
    for translation in ("", "關鍵", "", "clave"):
        learner.client.post(f"/look-ups/{lookup.pk}/0/keep/", {"translation": translation})
        kept.append(SavedPhrase.objects.get().translation)
    assert kept == ["", "關鍵", "關鍵", "clave"]
    assert SavedPhrase.objects.get().sentence == "Sleep is crucial."


def test_own_entries_are_added_once_and_edited(learner):
    post = learner.client.post
    post("/phrasebook/add/", {"paraphrase": " crucial ", "translation": "<b>clave"})
    assert "already has" in post("/phrasebook/add/", {"paraphrase": "Crucial"}).text
    assert "an English word" in post("/phrasebook/add/", {"paraphrase": "压力"}).text
    assert "&lt;b&gt;clave" in learner.start().text
    learner.answer(learner.next(), "crucial")
    saved = SavedPhrase.objects.get()
    post(f"/phrasebook/{saved.pk}/", {"paraphrase": "crucial", "translation": "clave"})
    assert saved.cards.count() == 1
    post(f"/phrasebook/{saved.pk}/", {"paraphrase": "play a key role"})
    assert learner.next().context["gap"].answer.endswith("a key role")


def test_no_card_shows_unchecked_words_of_the_student(learner, student):
    """As the last release stored them."""
    student.phrasebook.create(
        phrase="importent", paraphrase="crucial", sentence="Sleeps are crucial for many peoples."
    )
    student.phrasebook.create(phrase="many informations", paraphrase="many knowledge")
    assert anki_rows(learner) == [
        [
            "Sleep is c______ to <b>health</b>. (關鍵)",
            "crucial — Sleep is crucial to <b>health</b>. — Invented, page 3",
        ]
    ]
    card = learner.start()
    for page in (card.text, learner.answer(card, "crucial").text):
        assert not any(wrong in page for wrong in ("importent", "peoples", "knowledge"))
    assert "all for now" in learner.next().text
    assert "Not in your review" in learner.client.get("/phrasebook/").text


def test_without_a_worker_the_list_shows_and_the_download_says_so(learner, student, monkeypatch):
    def unanswered(*args):
        raise NoAnswer

    monkeypatch.setattr("prefer_web.practice.exercises.ask", unanswered)
    student.phrasebook.create(paraphrase="crucial")
    page = learner.client.get("/phrasebook/", headers={"HX-Request": "true"}).text
    assert "crucial" in page and "hx-get" not in page
    assert "download again" in learner.client.get("/phrasebook/anki.csv", follow=True).text
    assert "not available" in learner.start().text


def test_accepted_corrections_are_collected_once(learner, student):
    essay, text = student.essays.create(), "Hello. Then we discuss it. Sleep is vital. Good, yes."
    accepted = [
        entry(text, "discuss about", "discuss", kind="correction") | {"mistakes": ["preposition"]},
        entry(text, "informations", "information", kind="correction"),
        entry(text, "Good", "Good,", kind="correction"),
        entry(text, "important", "vital"),
    ]
    save(learner.client, essay, text, accepted=accepted)
    assert 'not <del lang="en">discuss about</del>' in learner.client.get("/phrasebook/").text
    saved = SavedPhrase.objects.get()
    assert (saved.words, saved.sentence, saved.start) == ("discuss", "Then we discuss it.", 8)
    learner.client.post(f"/phrasebook/{saved.pk}/remove/")
    save(learner.client, essay, text + " More.", accepted=accepted, sequence=2)
    assert "Nothing saved yet" in learner.client.get("/phrasebook/").text


@pytest.mark.parametrize("edited_meanwhile", [False, True])
def test_the_backbone_reads_each_sentence_once(learner, student, edited_meanwhile):
    student.phrasebook.create(paraphrase="crucial", sentence="It are crucial.")
    learner.start()

    class Backbone:
        def check_text(self, text, library, protected):
            if edited_meanwhile:
                SavedPhrase.objects.update(sentence="Crucial.")
            return [Correction(Span(3, 6), "is", (Reason("spelling"),), 0.9)]

    assert [proofs.read_next(Backbone()) for _ in range(2)] == [True, False]
    saved = SavedPhrase.objects.get()
    assert bool(saved.corrections) == (saved.prepared_for == "") == (not edited_meanwhile)


def test_a_full_storage_keeps_what_was_typed(learner, settings):
    settings.STORAGE_MB = 0
    page = learner.client.post("/phrasebook/add/", {"paraphrase": "crucial"}).text
    assert "storage is full" in page and 'value="crucial"' in page
    assert not SavedPhrase.objects.exists()


def test_practice_is_in_the_download_and_goes_with_the_account(learner, student):
    student.phrasebook.create(paraphrase="crucial")
    learner.answer(learner.start(), "crucial")
    data = json.loads(learner.client.get("/account/data/").getvalue())
    assert data["practice_cards"][0]["answers"] == len(data["practice_answers"]) == 1
    assert student.delete()[1].keys() >= {"practice.Card", "practice.Review"}


def test_corrections_do_not_outlive_the_spaces_that_they_counted(learner, student):
    typed = {"paraphrase": "crucial", "sentence": "It  are crucial."}
    saved = student.phrasebook.create(**typed, unread=False, corrections=[{}])
    learner.client.post(f"/phrasebook/{saved.pk}/", typed | {"translation": "clave"})
    saved.refresh_from_db()
    assert (saved.sentence, saved.unread, saved.corrections) == ("It are crucial.", True, None)


def test_other_words_lose_what_the_old_ones_replaced(learner, student):
    saved = student.phrasebook.create(
        origin="correction", phrase="importent", paraphrase="important", mistakes=["spelling"]
    )
    kept = []
    for words in ("Important", "cheap"):
        learner.client.post(f"/phrasebook/{saved.pk}/", {"paraphrase": words})
        kept += student.phrasebook.values_list("origin", "phrase", "mistakes")
    assert kept == [("correction", "importent", ["spelling"]), ("own", "", [])]


def test_a_collected_sentence_keeps_its_essays_limit(learner, student, monkeypatch):
    essay, text = student.essays.create(), "Then we discuss it."
    accepted = [entry(text, "discuss about", "discuss", kind="correction")]
    save(learner.client, essay, text, accepted=accepted)
    limits = [lambda user, essay: essay and Help(Checking.MARKS)]
    monkeypatch.setattr("prefer_web.writing.help.limits", limits)
    learner.client.get("/phrasebook/")
    assert not SavedPhrase.objects.get().may_correct
