"""Rewrites through the real site and models: waits, memory, and the cost to a look-up."""

import statistics
import time
from collections.abc import Callable
from pathlib import Path

import httpx2
import psutil

from benchmarks.site import Site, scratch_site, timed_post

SENTENCES = (
    "Many students find it hard to write in English because they do not know enough words.",
    "The government should spend more money on buses so that fewer people drive to work.",
    "When I was a child, my grandmother taught me how to grow vegetables in a small garden.",
    "Reading the news every day helps young people to understand what is happening in the world.",
)
LONGEST = (
    "Although many people believe that working at home is easier than working in an office, "
    "because they can save the time of travelling and wear comfortable clothes all day, the "
    "truth is that it needs a great deal of discipline, since the kitchen, the television and "
    "the family are all very close, and it is hard to finish a long report when the children "
    "want to play and the neighbours are making noise outside in the street."
)
LOOKED_UP = ("find", "hard", "write", "enough")


class Student:
    def __init__(self, site: Site) -> None:
        from prefer_web.accounts.models import User
        from prefer_web.writing.models import Essay

        user = User.objects.create(username="student")
        self.essay = Essay.objects.create(owner=user).pk
        self.client: httpx2.Client = site.visitor(user)

    def start(self, sentence: str) -> dict[str, str]:
        fields = {"text": sentence, "cursor": 0}
        return self.client.post(f"/rewrites/essays/{self.essay}/", data=fields).json()["urls"]

    def rewrite(self, sentence: str, meanwhile: Callable[[], None] = lambda: None) -> None:
        began, first = time.perf_counter(), None
        watch = self.start(sentence)["watch"]
        meanwhile()
        while True:
            reply = self.client.post(watch).json()
            seconds = time.perf_counter() - began
            if reply["versions"] and first is None:
                first = f"first after {seconds:.1f} s"
            if reply["finished"]:
                break
            time.sleep(0.25)
        words, count = len(sentence.split()), len(reply["versions"])
        print(f"{words} words: {count} versions in {seconds:.1f} s ({first or reply['message']})")

    def look_up(self, when: str, sentence: str) -> None:
        from django.urls import reverse

        times = []
        for word in LOOKED_UP:
            start = sentence.index(word)
            fields = {"text": sentence, "start": start, "end": start + len(word), "selected": word}
            status, taken = timed_post(
                self.client, reverse("writing:look_up", args=[self.essay]), fields
            )
            times.append(taken if status == 200 else float("inf"))
        print(f"A look-up {when}: median {statistics.median(times):.0f} ms")


def _peak_megabytes(process: psutil.Process) -> float:
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def main() -> None:
    with scratch_site() as site:
        site.serve()
        worker = next(each for each in site.descendants() if "sentences" in each.cmdline())
        student = Student(site)
        print("The first request loads the models.")
        for sentence in (*SENTENCES, LONGEST):
            student.rewrite(sentence)
        student.look_up("alone", SENTENCES[0])
        busy = SENTENCES[0].replace("students", "adults")
        student.rewrite(busy, lambda: student.look_up("during a rewrite", busy))

        cancel = student.start(LONGEST)["cancel"]
        time.sleep(2)
        student.client.post(cancel)
        time.sleep(1.5)
        print(f"The worker, 1.5 s after a request is cancelled: {worker.cpu_percent(1):.0f}% CPU")
        print(f"The worker's peak resident memory: {_peak_megabytes(worker):.0f} MB")


if __name__ == "__main__":
    main()
