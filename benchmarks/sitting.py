"""Students on PostgreSQL start one timed test together, save every 5 s and hit one deadline.

The web processes share the students, as they would behind a proxy. All is on loopback.
It fails unless every last acknowledged draft is the stored
answer, nothing is accepted after the end, and the arms are balanced.
"""

import argparse
import sys
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from typing import TYPE_CHECKING

import httpx2

from benchmarks.services import free_port, postgres, wait_until
from benchmarks.site import Site, scratch_site, summary, timed_post

if TYPE_CHECKING:
    from prefer_web.accounts.models import User
    from prefer_web.studies.models import Study

SAVE_EVERY = 5


class Student:
    """Sends what the test page sends."""

    def __init__(self, client: httpx2.Client, path: str, user_id: int, offset: float) -> None:
        self.client, self.path, self.user_id, self.offset = client, path, user_id, offset
        self.requests: list[tuple[str, int, float]] = []
        self.acknowledged: list[str] = []

    def sit(self, start: float, deadline: float, too_late: float) -> None:
        _sleep_until(start)
        self._post("start", "start/", {})
        self._get("test page", "")
        self._post("start the clock", "clock/", {})
        for moment in range(int(start), int(deadline), SAVE_EVERY):
            if time.time() < moment + self.offset < deadline:
                _sleep_until(moment + self.offset)
                self._save("save")
        _sleep_until(deadline)
        self._save("save at the deadline")
        _sleep_until(too_late)
        self._save("save after the end")

    def _save(self, kind: str) -> None:
        sequence = len(self.requests)
        texts = [f"Draft {sequence} of {self.user_id}.", *["Words, 改写. " * 20] * 6]
        fields = {str(number): text for number, text in enumerate(texts, start=1)}
        fields |= {"window": "benchmark", "revision": "0", "sequence": str(sequence)}
        if self._post(kind, "save/", fields) == 200:
            self.acknowledged = texts

    def _post(self, kind: str, action: str, fields: dict[str, str]) -> int:
        status, milliseconds = timed_post(self.client, self.path + action, fields)
        self.requests.append((kind, status, milliseconds))
        return status

    def _get(self, kind: str, action: str) -> None:
        began, status = time.perf_counter(), 0
        with suppress(httpx2.TransportError):
            status = self.client.get(self.path + action).status_code
        self.requests.append((kind, status, (time.perf_counter() - began) * 1000))


def _sleep_until(moment: float) -> None:
    time.sleep(max(0, moment - time.time()))


def prepare(size: int) -> tuple["Study", list["User"]]:
    from prefer_web.accounts.models import Role, User
    from prefer_web.classes.enrolment import enrol
    from prefer_web.classes.rosters.entries import Entry
    from prefer_web.studies import designs
    from prefer_web.studies.participation import consent

    teacher = User.objects.create(username="teacher", role=Role.TEACHER)
    classroom = teacher.led_classes.create(name="Benchmark")
    slips = enrol(classroom, [Entry(row, f"Student {row}") for row in range(size)])
    study = designs.create_study(classroom, "Benchmark", as_in_paper=True)
    study.method = "prw"
    study.save()
    designs.open_study(study)
    for slip in slips:
        consent.decide(study, slip.user, agrees=True)
    return study, [slip.user for slip in slips]


def _start_web(site: Site, students: list[Student]) -> None:
    port = free_port()
    site.start("web", f"--port={port}")
    for student in students:
        student.client.base_url = httpx2.URL(f"http://127.0.0.1:{port}")
    wait_until(lambda: timed_post(students[0].client, "/sign-in/", {})[0], 120, "a web process")


def _worker_answers() -> bool:
    from prefer_web.runtime.workers import NoAnswer, ask
    from prefer_web.writing.tasks import can_look_up

    with suppress(NoAnswer):
        return ask(can_look_up)
    return False


def run(site: Site, size: int, seconds: int, processes: int) -> bool:
    from prefer_web.studies.models.participation import GRACE

    site.start("worker", "phrases")
    wait_until(_worker_answers, 300, "a phrases worker")
    study, users = prepare(size)
    path = f"/studies/{study.slug}/tests/pre/"
    students = [
        Student(site.visitor(user), path, user.pk, SAVE_EVERY * place / size)
        for place, user in enumerate(users)
    ]
    for first in range(processes):
        _start_web(site, students[first::processes])
    start = int(time.time()) + 3
    deadline = start + seconds
    opens_at, closes_at = (datetime.fromtimestamp(moment, UTC) for moment in (start, deadline))
    study.phases.filter(kind="pre").update(opens_at=opens_at, closes_at=closes_at)
    with ThreadPoolExecutor(size) as pool:
        too_late = deadline + GRACE.total_seconds() + 0.5
        list(pool.map(lambda student: student.sit(start, deadline, too_late), students))
    used = sum(sum(process.cpu_times()[:2]) for process in site.descendants())
    print(
        f"{processes} web processes and a worker: {used:.0f} CPU seconds, {site.megabytes():.0f} MB"
    )
    return report(study, students)


def report(study: "Study", students: list[Student]) -> bool:
    from prefer_web.studies.models import Answer

    unexpected = 0
    for kind in dict.fromkeys(kind for student in students for kind, *_ in student.requests):
        made = [
            request for student in students for request in student.requests if request[0] == kind
        ]
        expected = {"start": 302, "save after the end": 404}.get(kind, 200)
        unexpected += sum(status != expected for _kind, status, _time in made)
        times = [milliseconds for *_, milliseconds in made]
        print(f"{kind}: {summary(times)}, slowest {max(times):.0f} ms")
    stored = defaultdict(list)
    for user_id, text in Answer.objects.values_list("attempt__participant__student", "text"):
        stored[user_id].append(text)
    kept = sum(stored[student.user_id] == student.acknowledged != [] for student in students)
    arms = Counter(study.participants.values_list("arm__name", flat=True))
    print(f"Unexpected replies: {unexpected}")
    print(f"Last acknowledged draft is the stored answer: {kept} of {len(students)}")
    print(f"Arms: {dict(arms)}")
    balanced = len(arms) == 3 and max(arms.values()) - min(arms.values()) <= 1
    return not unexpected and kept == len(students) and balanced


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=300, choices=range(3, 801), metavar="3-800")
    parser.add_argument("--seconds", type=int, default=60, choices=range(20, 601), metavar="20-600")
    parser.add_argument("--web", type=int, default=2, choices=(1, 2), help="web processes")
    options = parser.parse_args()
    with postgres() as database, scratch_site(database_url=database.url, with_models=False) as site:
        passed = run(site, options.students, options.seconds, options.web)
    sys.exit(0 if passed else "Failed.")


if __name__ == "__main__":
    main()
