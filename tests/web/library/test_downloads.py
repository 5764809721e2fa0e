"""What comes by itself, or in one click. Every address is this machine's."""

from dataclasses import replace

import pytest
from django.urls import reverse
from django.utils import timezone

from paraphrase_engine.library.builds import catalogue, runner
from paraphrase_engine.library.builds.request import Download, DownloadFailed
from prefer_web.library import jobs
from prefer_web.library.models import Job, State
from tests.support.file_server import serving

pytestmark = pytest.mark.django_db


@pytest.fixture
def one_source(monkeypatch, settings, store):
    settings.DOWNLOAD_EXAMPLES = True
    with serving(b"The children read a book.\n") as address:
        entry = replace(catalogue.EXAMPLES[0], download=Download(f"{address}/missing"))
        monkeypatch.setattr(jobs, "EXAMPLES", [entry])
        yield


def test_an_offline_school_waits_calmly_and_gets_its_examples_later(one_source, store, as_admin):
    for _ in range(2):
        jobs.fetch_examples()
    jobs.run(Job.objects.get().pk)
    jobs.recover()
    job = Job.objects.get()
    assert job.state == State.POSTPONED
    page = as_admin.get(reverse("library:index")).text
    assert "tries again by itself" in page
    assert "badge error" not in page
    assert "404" in as_admin.get(job.get_absolute_url()).text

    job.request["download"]["url"] += "-no-more"
    Job.objects.update(request=job.request, retry_at=timezone.now())
    jobs.recover()
    jobs.run(job.pk)
    assert store.current().examples(["read"])[0].register == "everyday"
    store.remove("tatoeba")
    jobs.fetch_examples()
    assert Job.objects.get().state == State.DONE


def test_tries_grow_rarer_and_stop_for_good_when_cancelled(one_source, monkeypatch):
    def offline(*arguments):
        raise DownloadFailed("No network.")

    monkeypatch.setattr(runner, "build", offline)
    jobs.fetch_examples()
    hours = []
    for _ in range(5):
        jobs.run(Job.objects.get().pk)
        job = Job.objects.get()
        hours.append(round((job.retry_at - job.touched_at).total_seconds() / 3600))
        jobs.retry(job)
    assert hours == [0, 1, 6, 24, 24]
    jobs.cancel(job)
    jobs.discard(job)
    jobs.fetch_examples()
    assert not Job.objects.exists()


def test_the_tests_and_a_school_that_says_so_fetch_nothing(store):
    jobs.fetch_examples()
    assert not Job.objects.exists()


def test_the_admin_sees_the_demand_and_installs_a_language(as_admin, store, student, classroom):
    classroom.first_language = "es"
    classroom.save()
    student.first_language = ""
    student.save()
    student.memberships.get_or_create(classroom=classroom)
    address = reverse("writing:languages")
    first = as_admin.get(address).context["languages"][0]
    assert (first.code, first.students, first.has_dictionary) == ("es", 1, False)

    for _ in range(2):
        as_admin.post(reverse("writing:install_language", args=["es"]))
    sentences, dictionary = Job.objects.all()
    assert sentences.request["name"] == "tatoeba-es"
    with serving(b"00000001-n\tspa:lemma\tbanco\n") as server:
        dictionary.request["download"] = {"url": f"{server}/wn-wikt-spa.tab"}
        dictionary.save()
        jobs.run(dictionary.pk)
    first = as_admin.get(address).context["languages"][0]
    assert (first.has_dictionary, first.is_coming) == (True, True)
