"""The correction in a look-up's first row, and the backbone's second look at it."""

from django.urls import reverse

from paraphrase_engine.english.spans import Span
from paraphrase_engine.phrases.answers import Mark, Marks, Reason
from prefer_web.checks.models import Pass, SecondLook
from prefer_web.writing.hand_ins import hand_in
from tests.support.corrections import MISTAKEN
from tests.support.editor import entry, save

TEXT = f"👍🏿 Hello.\n\n{MISTAKEN}"


def first_row(response):
    reply = response.context["reply"]
    return reply.correction and (reply.mistaken_words, reply.correction.replacement)


def test_the_quick_pass_alone_gives_the_first_row_and_paraphrases_of_the_right_word(checked):
    response = checked.look_up("👍🏿 Hello.\n\nThe bigg dog ran.", "bigg")
    assert first_row(response) == ("bigg", "big")
    assert 'The correct spelling is <i lang="en">big</i>.' in response.text
    lookup = checked.essay.lookups.get()
    results = ["".join(lookup.sentence_with(offer)) for offer in lookup.offers]
    assert results[0] == "The big dog ran." and "The large dog ran." in results


def test_the_backbones_correction_follows_in_the_same_look_up(checked, queues, client):
    first = checked.look_up(TEXT, "help")
    assert first_row(first) is None and "data-second-look" in first.text
    earlier = checked.essay.lookups.get().offers
    assert checked.look_again(TEXT, "help").status_code == 202
    assert SecondLook.objects.get().text == MISTAKEN
    queues.deliver(Pass.FULL)
    late = checked.look_again(TEXT, "help")
    assert first_row(late) == ("help", "helps") and not SecondLook.objects.exists()

    lookup, rank = checked.essay.lookups.get(), late.context["correction_rank"]
    assert lookup.offers[:rank] == earlier
    text = TEXT.replace("help", "helps")
    used = entry(text, "help", "helps", kind="correction", source=lookup.pk, rank=rank)
    save(client, checked.essay, text, accepted=[used])
    assert "<ins>helps</ins>" in client.get("/history/?used=1").text


def test_an_answer_that_the_backbone_agrees_with_stands(checked, queues):
    checked.look_up(TEXT, "childrens")
    checked.look_again(TEXT, "childrens")
    queues.deliver(Pass.FULL)
    response = checked.look_again(TEXT, "childrens")
    assert response.status_code == 204 and "Prefer-Unchecked" not in response


def test_a_second_look_gives_up_when_the_backbone_is_not_ready(checked, queues, monkeypatch):
    monkeypatch.setattr("prefer_web.checks.work._full_corrector", lambda: (None, "absent"))
    checked.look_up(TEXT, "help")
    checked.look_again(TEXT, "help")
    queues.deliver(Pass.FULL)
    assert "Prefer-Unchecked" in checked.look_again(TEXT, "help")
    assert not SecondLook.objects.exists()


def test_underlined_words_get_their_correction_at_once(checked, queues):
    checked.submit(TEXT)
    queues.deliver_all()
    response = checked.look_up(TEXT, "help many childrens")
    assert first_row(response) == ("help many childrens", "helps many children")
    assert "data-second-look" not in response.text


def test_an_ignored_correction_stays_out_of_the_panel(checked, queues, client):
    checked.submit(TEXT)
    queues.deliver_all()
    client.post(checked.url("ignore"), {"place": "dog [help] many"})
    assert "first-row" not in checked.look_up(TEXT, "help").text
    both = checked.look_up(TEXT, "help many childrens")
    assert first_row(both) == ("help many childrens", "help many children")


def test_a_hand_in_counts_corrections_by_kind(checked, classroom, client):
    text = "The large dog helps many children."
    used = [
        entry(text, "bigg", "large") | {"mistakes": ["spelling"]},
        entry(text, "help", "helps", kind="correction") | {"mistakes": ["agreement"]},
        entry(text, "childs", "children", kind="correction") | {"mistakes": ["spelling"]},
    ]
    assert (
        save(client, checked.essay, text, accepted=[used[0] | {"mistakes": ["x"]}]).status_code
        == 400
    )
    save(client, checked.essay, text, accepted=used)
    copy = hand_in(classroom.members.get(), checked.essay)
    client.force_login(classroom.teacher)
    page = client.get(copy.get_absolute_url()).text
    assert "Spelling: 2" in page and "Agreement: 1" in page
    assert '<mark class="mended" title="Before: help">helps</mark>' in page


def test_a_style_hint_never_lies_on_a_mistake(checked, client, monkeypatch):
    hints = Marks((Mark(Span(4, 15), Reason.STRONG), Mark(Span(19, 23), Reason.STRONG)), None)
    monkeypatch.setattr("paraphrase_engine.phrases.suggester.find_marks", lambda *_: hints)
    asked = {"text": "The big problme is here.", "start": 0}
    url = reverse("writing:where_to_look", args=[checked.essay.pk])
    marks = client.post(url, asked).json()["marks"]
    assert [mark["span"] for mark in marks] == [{"start": 19, "end": 23}]
