import pytest

from prefer_web.runtime.workers import ask
from prefer_web.writing.models import Essay, Lookup
from prefer_web.writing.views import lookups as views
from tests.support.editor import entry, save

TEXT = "Intro.\n\n  👍🏿 Sleep is important to me. The end."


@pytest.fixture
def look_up(student, client, phrases_worker):
    client.force_login(student)
    essay = Essay.objects.create(owner=student)

    def look_up(words, text=TEXT, **overrides):
        start = text.index(words)
        fields = {"start": start, "end": start + len(words), "selected": words}
        fields["text"] = text.replace("\n", "\r\n")
        return client.post(f"/essays/{essay.pk}/look-up/", fields | overrides)

    return look_up


def test_a_look_up_is_recorded_with_its_sentence(look_up):
    assert "crucial" in look_up("portan").text
    lookup = Lookup.objects.get()
    assert (lookup.phrase, lookup.found) == ("important", True)
    assert lookup.sentence_with(lookup.offers[0]) == ("👍🏿 Sleep is ", "crucial", " to me.")


def test_offsets_that_miss_the_selected_words_are_refused(look_up):
    response = look_up("important", selected="Sleep")
    assert (response.status_code, Lookup.objects.count()) == (400, 0)
    assert "select the words again" in response.text


def test_more_than_eight_words_are_refused(look_up):
    text = "one two three four five six seven eight nine"
    assert "8 words or fewer" in look_up(text, text).text


def test_history_shows_what_was_used_until_it_is_undone(look_up, client):
    look_up("important")
    lookup, text = Lookup.objects.get(), "Sleep is crucial."
    used = [entry(text, "important", "crucial", source=lookup.pk)]
    save(client, lookup.essay, text, accepted=used)
    assert "<ins>crucial</ins>" in client.get("/history/?used=1").text
    save(client, lookup.essay, TEXT, accepted=[], sequence=2)
    assert "important" not in client.get("/history/?used=1").text
    assert "important" in client.get("/history/").text


def test_a_record_marks_only_offers_that_were_made_for_its_essay(look_up, client, student):
    look_up("important")
    lookup = Lookup.objects.get()
    used = entry("crucial", "important", "crucial", source=lookup.pk)
    assert save(client, student.essays.create(), "crucial", accepted=[used]).status_code == 200
    assert save(client, lookup.essay, "crucial", accepted=[used | {"rank": 99}]).status_code == 200
    assert Lookup.objects.get().accepted is None


def test_only_the_sentence_is_put_on_the_broker(look_up, monkeypatch):
    sent = []
    monkeypatch.setattr(views, "ask", lambda task, *args: sent.append(args) or ask(task, *args))
    assert "crucial" in look_up("important").text
    assert sent == [
        ("👍🏿 Sleep is important to me.", 12, 21, "any", "answers", (), None, "zh-hant", "", [])
    ]


@pytest.mark.parametrize(("language", "word"), [("zh-hant", "關鍵"), ("zh-hans", "关键")])
def test_evidence_is_in_the_learners_script_and_examples_stay_text(
    look_up, client, student, language, word
):
    student.first_language = language
    student.save()
    assert word in look_up("important").text
    page = client.get(f"/look-ups/{Lookup.objects.get().pk}/0/").text
    assert "Invented, page 3" in page
    assert "Sleep is <strong>crucial</strong> to &lt;b&gt;health" in page


def test_rows_and_the_writers_own_words_show_their_evidence(look_up, client):
    text = "Schools play an important role."
    page = look_up("play an important role", text).text
    own, *rows = page.split('class="glance"')[1:]
    assert "not in the library" in own
    assert any("in 2 sentences" in row and "起關鍵作用" in row for row in rows)
    opened = client.get(f"/look-ups/{Lookup.objects.get().pk}/own/").text
    assert "no example of the whole phrase" in opened and "<strong>role</strong>" in opened


def test_search_finds_a_phrase_however_it_is_typed(look_up, client):
    page = client.post("/search/answer/", {"phrase": "“plays an Important role”,"}).text
    assert "plays a key role" in page
    assert Lookup.objects.get().essay is None


def test_history_has_a_constant_query_count(look_up, client, django_assert_max_num_queries):
    for _ in range(8):
        look_up("important")
    with django_assert_max_num_queries(7):
        assert client.get("/history/").text.count("Sleep is important") == 8
