from dataclasses import asdict

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from paraphrase_engine.library.builds.request import Request
from prefer_web.library import forms, jobs
from prefer_web.library.models import Job, State
from prefer_web.library.trial import trial
from prefer_web.library.urls import urlpatterns
from tests.support.library import add_source


def url(name, *args):
    return reverse(f"library:{name}", args=args)


def upload(client, content, name="Our list"):
    files = [SimpleUploadedFile("../list.csv", content)]
    return client.post(url("upload"), {"uploads": files, "name": name, "credit": "<b>Us</b>"})


@pytest.mark.parametrize("role", ["teacher", "rater", "outsider"])
def test_only_credits_are_for_everyone(client, store, role, request):
    add_source(store, "small", examples=["A big dog barked."])
    add_source(store, "secret", examples=["A big dog barked."], enable=False)
    client.force_login(request.getfixturevalue(role))
    job = Job.objects.create(request=asdict(Request("x")))
    before = store.manifest()
    for pattern in urlpatterns:
        args = [{"name": "small", "pk": job.pk}[name] for name in pattern.pattern.converters]
        if pattern.name != "credits":
            assert client.post(url(pattern.name, *args)).status_code == 404
    assert store.manifest() == before
    page = client.get(url("credits")).text
    assert "The tests · CC0" in page
    assert "Secret" not in page


def test_switch_off_roll_back_and_remove(as_admin, store):
    add_source(store, paraphrases={"big": {"large": 0.5}})
    add_source(store, paraphrases={"big": {"huge": 0.5, "vast": 0.5}})
    assert "2 paraphrases · English" in as_admin.get(url("index")).text
    assert "Roll back to this" in as_admin.get(url("source", "small")).text
    as_admin.post(url("switch", "small"), {"version": 1})
    assert store.current().paraphrases("big") == {"large": 0.5}
    assert (
        "no longer has" in as_admin.post(url("switch", "small"), {"version": 9}, follow=True).text
    )
    as_admin.post(url("disable", "small"))
    assert store.current().sources == ()
    as_admin.post(url("enable", "small"))
    store.pin("the study Spring")
    assert "in use by the study Spring" in as_admin.post(url("remove", "small"), follow=True).text
    store.unpin("the study Spring")
    assert "has no sources" in as_admin.post(url("remove", "small"), follow=True).text
    assert as_admin.get(url("source", "small")).status_code == 404


def test_a_list_in_a_code_page_shows_how_it_reads_and_can_be_read_again(as_admin, store):
    upload(as_admin, "phrase,paraphrase\nhate,can’t stand\n".encode("mac_roman"))
    job = Job.objects.get()
    jobs.run(job.pk)
    page = as_admin.get(url("job", job.pk)).text
    assert "read as Windows-1252, in which row 2 is “hate, canÕt stand”" in page
    assert '<details class="card" open>' in page
    assert '<option value="cp1252" selected>' in page
    as_admin.post(url("approve", job.pk), {"encoding": "mac_roman"})
    jobs.run(job.pk)
    assert "“hate, can’t stand”" in as_admin.get(url("job", job.pk)).text
    assert Job.objects.get().state == State.READY
    as_admin.post(url("approve", job.pk), {"encoding": "mac_roman", "phrase_words": "5"})
    assert Job.objects.get().approved


def test_a_wrong_encoding_is_mended_without_uploading_again(as_admin, store):
    response = upload(as_admin, "groß ||| big ||| 1 1 1 1\n".encode("latin-1"))
    job = Job.objects.get()
    assert response["HX-Redirect"] == job.get_absolute_url()
    jobs.run(job.pk)
    assert "list.csv, line 1: the encoding is not UTF-8" in as_admin.get(url("job", job.pk)).text
    as_admin.post(url("approve", job.pk))
    assert Job.objects.get().state == State.FAILED
    as_admin.post(url("retry", job.pk), {"encoding": "cp1252", "language": "de"})
    jobs.run(job.pk)
    page = as_admin.get(url("job", job.pk)).text
    assert "Moses phrase table: English – German" in page
    assert "groß" in page
    as_admin.post(url("discard", job.pk))
    assert not Job.objects.exists()
    assert not job.upload_dir.exists()
    assert store.manifest().sources == {}


def test_an_upload_is_refused_with_its_reason(as_admin, store, monkeypatch):
    assert "letters from a to z" in upload(as_admin, b"big,large", name="../up").text
    assert "starter library" in upload(as_admin, b"big,large", name="WordNet").text
    assert "empty" in upload(as_admin, b"").text
    monkeypatch.setattr(forms, "MAX_UPLOAD_BYTES", 5)
    assert "larger than" in upload(as_admin, b"big,large").text
    assert not Job.objects.exists()


def test_the_catalogue_offers_what_is_missing_and_queues_it_once(as_admin, store):
    add_source(store, "meteor", paraphrases={"big": {"large": 0.5}})
    page = as_admin.get(url("add")).text
    assert "Europarl, Danish and English" in page
    assert url("fetch", "sotu") in page
    assert as_admin.post(url("fetch", "meteor")).status_code == 404
    for _ in range(2):
        as_admin.post(url("fetch", "sotu"))
    assert Job.objects.get().approved


def test_the_block_list(as_admin, store):
    as_admin.post(url("blocked"), {"phrases": "Silly  Idea\r\n\r\ndaft, dim"})
    assert store.current().blocked == {"silly idea", "daft", "dim"}
    assert "is not a phrase" in as_admin.post(url("blocked"), {"phrases": "fine\n???"}).text
    page = as_admin.post(url("unblock"), {"phrase": "daft"}, follow=True).text
    assert "silly idea" in page
    assert store.current().blocked == {"silly idea", "dim"}


def test_a_trial_ranks_three_ways_and_marks_what_is_blocked(store):
    table = {"big": {"large": 0.5, "huge": 0.2, "vast": 0.1}, "large": {"vast": 0.9}}
    add_source(store, paraphrases=table, enable=False)
    store.block(["huge"])
    assert trial("big", "")["candidates"] == 0
    found = trial("Big!", "small")
    assert [row["text"] for row in found["rankings"]["pivot"]] == ["large", "huge", "vast"]
    assert [row["text"] for row in found["rankings"]["prw"]] == ["vast", "large", "huge"]
    assert [row["hidden"] for row in found["rankings"]["prw"]] == [False, False, True]
    assert len(found["drawing"]["edges"]) == 4
