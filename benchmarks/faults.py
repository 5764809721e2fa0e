"""Kills processes and restarts services while people work.

It fails if an acknowledged save is lost, or if anything needs more than a service manager's restart
of `serve`. `embedded` kills the web process, each worker and `serve`; `separate` crashes Redis and
PostgreSQL under processes that nothing restarts. `--short` does without the models, and spares
the `sentences` and `library` workers.
"""

import argparse
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import pairwise
from typing import TYPE_CHECKING

import httpx2
import psutil
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.utils import timezone

from benchmarks.classroom import rewrite
from benchmarks.services import Service, postgres, redis, wait_until
from benchmarks.site import Site, scratch_site, timed_post

if TYPE_CHECKING:
    from prefer_web.library.models import Job

WRITERS = 4
TABLE_LINES = 400_000
PATIENCE_SECONDS = 300
SENTENCE = "Reading every day helps students to learn many new words quickly."


def require(condition: object, failure: str) -> None:
    if not condition:
        raise SystemExit(f"FAILED: {failure}")


class Writer(threading.Thread):
    """Saves a growing draft five times a second, and notes what the server acknowledged."""

    def __init__(self, client: httpx2.Client, url: str, field: str, stored: Callable[[], str]):
        super().__init__(daemon=True)
        self.client, self.url, self.field, self.stored = client, url, field, stored
        self.revisions: list[int] = []
        self.acknowledged = ""
        self.stopping = threading.Event()

    def run(self) -> None:
        for sequence in range(1, 20_000):
            draft = f"Draft {sequence}."
            fields = {self.field: draft, "revision": 0, "window": "faults", "sequence": sequence}
            with suppress(httpx2.TransportError):
                if (response := self.client.post(self.url, data=fields)).is_success:
                    self.revisions.append(response.json()["revision"])
                    self.acknowledged = draft
            if self.stopping.wait(0.2):
                return


@contextmanager
def writing(writers: list[Writer]) -> Iterator[None]:
    def all_save_again() -> None:
        before = [len(writer.revisions) for writer in writers]
        pairs = list(zip(writers, before, strict=True))
        wait_until(lambda: all(len(w.revisions) > n + 2 for w, n in pairs), 60, "saves")

    for writer in writers:
        writer.start()
    all_save_again()
    yield
    all_save_again()
    for writer in writers:
        writer.stopping.set()
        writer.join()
        # A later draft would hide a lost one, but its revision would be handed out twice.
        require(all(a < b for a, b in pairwise(writer.revisions)), "a saved revision was lost")
        require(writer.stored() == writer.acknowledged, "the stored text is not the last draft")
    print(f"  {sum(len(writer.revisions) for writer in writers)} acknowledged saves, none lost")


@contextmanager
def fault(name: str) -> Iterator[None]:
    began = time.monotonic()
    yield
    print(f"{name}: recovered after {time.monotonic() - began:.0f} s", flush=True)


def essay_writer(site: Site, username: str) -> Writer:
    from prefer_web.accounts.models import User

    user = User.objects.create(username=username)
    url = f"{user.essays.create().get_absolute_url()}save/"
    return Writer(site.visitor(user), url, "text", lambda: user.essays.get().text)


def sitting_writers(site: Site) -> list[Writer]:
    from benchmarks.sitting import prepare
    from prefer_web.studies.models import Attempt
    from prefer_web.studies.participation.attempts import start_attempt

    def writer(attempt: Attempt) -> Writer:
        client, url = site.visitor(attempt.participant.student), f"/studies/{study.slug}/tests/pre/"
        return Writer(client, f"{url}save/", "1", lambda: attempt.answers.all()[0].text)

    study, students = prepare(WRITERS)
    study.phases.update(opens_at=timezone.now())
    return [writer(start_attempt(study, student, "pre")) for student in students]


def kill(site: Site, *command: str) -> None:
    victims = [p for p in site.descendants() if set(command) <= set(p.cmdline())]
    require(victims, f"no process runs {command}")
    for victim in victims:
        victim.kill()


def await_look_ups(client: httpx2.Client) -> None:
    def answered() -> bool:
        return timed_post(client, "/search/answer/", {"phrase": "important"})[0] == 200

    wait_until(answered, PATIENCE_SECONDS, "a look-up")


@contextmanager
def building(name: str) -> Iterator[None]:
    """Enters during the build of a simulated phrase table, and leaves once it is done."""
    from paraphrase_engine.library.builds.request import Request
    from prefer_web.library import jobs
    from prefer_web.library.access import library_store

    def reaches(job: "Job", state: str) -> None:
        def reached() -> bool:
            job.refresh_from_db()
            require(job.state != "failed", f"the build failed: {job.error}")
            return job.state == state and (state != "running" or bool(job.stage))

        wait_until(reached, PATIENCE_SECONDS, f"a build to be {state}")

    lines = (f"ord{n // 4} hus ||| the word{n} ||| 0.2 0.2 0.2 0.2\n" for n in range(TABLE_LINES))
    table = SimpleUploadedFile("table", "".join(lines).encode())
    job, store = jobs.submit(Request(name, language="da"), [table]), library_store()
    reaches(job, "ready")
    jobs.approve(job)
    reaches(job, "running")
    yield
    reaches(job, "done")
    require(store.manifest().entry(name).versions == [1], "the build was published twice")
    wait_until(lambda: not list(store.root.glob("work/*")), 30, "the scratch files to go")


def on_embedded(site: Site, *, short: bool) -> None:
    server, reader = site.serve(), essay_writer(site, "reader")
    with writing([essay_writer(site, f"writer-{n}") for n in range(WRITERS)]):
        with fault("Web process killed during saves"):
            kill(site, "web")
            await_look_ups(reader.client)
        with fault("Phrases worker killed during a look-up"):
            threading.Timer(0.1, kill, [site, "worker", "phrases"]).start()
            timed_post(reader.client, "/search/answer/", {"phrase": "come up with new ideas"})
            time.sleep(0.2)
            await_look_ups(reader.client)
        if not short:
            with fault("Sentences worker killed during a rewrite"):
                essay_url = reader.url.removesuffix("save/")
                threading.Timer(2, kill, [site, "worker", "sentences"]).start()
                rewrite(reader.client, essay_url, SENTENCE)
                require(
                    rewrite(reader.client, essay_url, SENTENCE)[1] == 200, "no rewrite afterwards"
                )
            with fault("Library workers killed during a build"), building("first"):
                kill(site, "worker", "library")
                await_look_ups(reader.client)
        with fault("`serve` killed during a build"), building("second"):
            children = site.descendants()[1:]
            server.kill()
            require(not psutil.wait_procs(children, timeout=20)[1], "processes outlived `serve`")
            site.serve()


def on_separate(site: Site, database: Service, broker: Service) -> None:
    def crash(service: Service) -> None:
        service.crash()
        time.sleep(5)
        service.start()

    for queue in ("phrases", "library"):
        site.start("worker", queue)
    site.serve()
    reader = essay_writer(site, "reader")
    with writing([essay_writer(site, "writer"), *sitting_writers(site)]):
        with fault("Redis crashed during a build"), building("first"):
            crash(broker)
            await_look_ups(reader.client)
        with fault("PostgreSQL crashed during a timed test and a build"), building("second"):
            crash(database)
            connection.close()
            await_look_ups(reader.client)
    require(all(process.poll() is None for process in site.processes), "a process ended")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("setup", choices=["embedded", "separate"])
    parser.add_argument("--short", action="store_true", help="no models, and fewer faults")
    options = parser.parse_args()
    if options.setup == "embedded":
        with scratch_site(with_models=not options.short) as site:
            on_embedded(site, short=options.short)
        return
    with (
        postgres() as database,
        redis() as broker,
        scratch_site(
            database_url=database.url, broker_url=broker.url, with_models=not options.short
        ) as site,
    ):
        on_separate(site, database, broker)


if __name__ == "__main__":
    main()
