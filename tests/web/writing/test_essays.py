from datetime import timedelta

import pytest
from django.utils import timezone

from prefer_web.writing.models import Essay
from tests.support.editor import entry, save


@pytest.fixture
def essay(student, client):
    client.force_login(student)
    return Essay.objects.create(owner=student, title="Mine", text="First text.")


def version_texts(essay):
    return [version.text for version in essay.versions.all()]


def test_text_is_stored_as_the_textarea_holds_it(client, essay):
    response = save(client, essay, "\r\n  Indented\u00a0ﬁrst.\r\n\r\n\tSecond \0 ", title="New")
    assert response.json() == {"revision": 1}
    assert (essay.title, essay.text) == ("New", "\n  Indented\u00a0ﬁrst.\n\n\tSecond \ufffd ")


def test_a_stale_revision_is_refused_and_both_texts_are_kept(client, essay):
    save(client, essay, "From A")
    save(client, essay, "From B", window="b")
    response = save(client, essay, "From B, longer", window="b", sequence=2)
    assert (response.status_code, response.json()) == (409, {"revision": 1, "title": "Mine"})
    assert essay.text == "From A"
    assert version_texts(essay) == ["From B, longer", "First text."]

    save(client, essay, "From B, longer", revision=1, window="b", sequence=3)
    assert essay.text == "From B, longer"
    assert "From A" in version_texts(essay)


def test_a_lost_reply_is_no_conflict_and_a_late_request_undoes_nothing(client, essay):
    save(client, essay, "One")
    assert save(client, essay, "One two three", sequence=3).status_code == 200
    save(client, essay, "One two", sequence=2)
    assert essay.text == "One two three"


def test_versions_are_kept_every_few_minutes_and_before_a_large_deletion(client, essay):
    long = "word " * 40
    for sequence, text in enumerate(["a", "a b", long, "gone"], 1):
        save(client, essay, text, sequence=sequence)
    assert version_texts(essay) == [long, "First text."]

    essay.versions.update(written_at=timezone.now() - timedelta(minutes=6))
    save(client, essay, "gone on", sequence=5)
    assert version_texts(essay)[0] == "gone"


def test_going_back_keeps_the_newer_text_and_outdates_open_windows(client, essay):
    save(client, essay, "Second text.")
    client.post(f"/essays/{essay.pk}/versions/{essay.versions.get().pk}/")
    assert save(client, essay, "Second text!", revision=1, sequence=2).status_code == 409
    assert essay.text == "First text."
    assert "Second text." in version_texts(essay)


def test_the_limit_counts_characters_and_is_stated(client, essay):
    assert save(client, essay, "𠮷" * 100_000).status_code == 200
    response = save(client, essay, "a" * 100_001, sequence=2)
    assert response.status_code == 400
    assert "100,000" in response.json()["message"]
    assert essay.text == "𠮷" * 100_000


def test_create_list_and_delete(client, essay):
    client.post("/essays/new/")
    page = client.get("/essays/").text
    assert "Untitled essay" in page and "2 words" in page
    client.post(f"/essays/{essay.pk}/delete/")
    assert [str(each) for each in Essay.objects.all()] == ["Untitled essay"]


def test_markup_in_an_essay_stays_text(client, essay):
    save(client, essay, "</textarea><b>", title='"><b>')
    save(client, essay, "", sequence=2, title='"><b>')
    for path in ("/essays/", f"/essays/{essay.pk}/", f"/essays/{essay.pk}/versions/"):
        assert "<b>" not in client.get(path).text


def test_a_version_keeps_its_title_and_its_record_of_help(client, essay):
    helped = [entry("A large dog.", "big", "large")]
    save(client, essay, "A large dog.", accepted=helped, title="Dogs")
    save(client, essay, "A cat.", accepted=[], title="Cats", window="b", revision=1)
    assert "“Dogs”" in client.get(f"/essays/{essay.pk}/versions/").text
    client.post(f"/essays/{essay.pk}/versions/{essay.versions.first().pk}/")
    essay.refresh_from_db()
    assert (essay.title, essay.text, essay.accepted) == ("Dogs", "A large dog.", helped)
    assert essay.versions.values_list("title", "accepted").first() == ("Cats", [])


def test_a_window_is_sent_the_text_only_if_it_is_behind(client, essay):
    save(client, essay, "Newer.")
    url = f"/essays/{essay.pk}/state/?revision="
    assert client.get(f"{url}1").json() == {"revision": 1}
    assert client.get(f"{url}0").json() == {"revision": 1, "title": "Mine", "text": "Newer."}
