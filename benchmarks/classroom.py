"""A class writing at once on the embedded set-up: saves, look-ups and, optionally, rewrites."""

import argparse
import json
import random
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import httpx2
from django.urls import reverse

from benchmarks.site import Site, scratch_site, summary, timed_post
from paraphrase_engine.evaluation.rewrites import learner_sentences

SAVE_EVERY, LOOK_UP_EVERY, REWRITE_EVERY = 5, 15, 10
REWRITE_PATIENCE = 180
Timing = tuple[str, int, float]


def paced(every: float, seconds: float, offset: float) -> Iterator[int]:
    """Counts from 1, on a fixed timetable."""
    began = time.monotonic() + offset
    for turn in range(int(seconds // every)):
        time.sleep(max(0, began + turn * every - time.monotonic()))
        yield turn + 1


def keep_saving(client: httpx2.Client, url: str, text: str, turns: Iterator[int]) -> list[Timing]:
    draft = {"revision": 0, "window": "benchmark"}
    return [
        (
            "Saves",
            *timed_post(client, f"{url}save/", draft | {"text": text + "!" * n, "sequence": n}),
        )
        for n in turns
    ]


def keep_looking_up(
    client: httpx2.Client, url: str, spans: Iterator[dict], turns: Iterator[int]
) -> list[Timing]:
    timings = []
    for _turn in turns:
        span = next(spans)
        fields = {name: span[name] for name in ("text", "start", "end")}
        fields["selected"] = span["text"][span["start"] : span["end"]]
        timings.append(("Look-ups", *timed_post(client, f"{url}look-up/", fields)))
    return timings


def rewrite(client: httpx2.Client, url: str, sentence: str) -> Timing:
    """Asks and watches as the page does. The status is 204 if no version was shown."""
    began, essay_id = time.perf_counter(), url.split("/")[-2]
    started = client.post(
        reverse("rewrites:start", args=[essay_id]), data={"text": sentence, "cursor": 1}
    )
    status = started.status_code
    while started.is_success and time.perf_counter() - began < REWRITE_PATIENCE:
        job = client.post(started.json()["urls"]["watch"]).json()
        status = 200 if job["versions"] else 204
        if job["finished"]:
            break
        time.sleep(job["pause"] / 1000)
    return "Rewrites, to the last version", status, (time.perf_counter() - began) * 1000


def rewrite_later(client: httpx2.Client, url: str, sentence: str, wait: float) -> list[Timing]:
    time.sleep(wait)
    return [rewrite(client, url, sentence)]


def run(site: Site, lines: list[dict], options: argparse.Namespace) -> None:
    from prefer_web.accounts.models import User
    from prefer_web.writing.essays import create_sample_essay

    chance, spans = random.Random(0), iter(lines)
    sentences = learner_sentences(options.spans, options.students) if options.rewrites else []
    jobs: list[Callable[[], list[Timing]]] = []

    def turns(every: float) -> Iterator[int]:
        return paced(every, options.seconds, chance.uniform(0, every))

    for number in range(options.students):
        essay = create_sample_essay(User.objects.create(username=f"student-{number}"))
        client, url = site.visitor(essay.owner), essay.get_absolute_url()
        jobs.append(partial(keep_saving, client, url, essay.text * 3, turns(SAVE_EVERY)))
        jobs.append(partial(keep_looking_up, client, url, spans, turns(LOOK_UP_EVERY)))
        if options.rewrites and number * REWRITE_EVERY < options.seconds:
            sentence = sentences[number % len(sentences)]
            if number == 0:
                rewrite(client, url, essay.text)  # Loads the models.
            jobs.append(partial(rewrite_later, client, url, sentence, number * REWRITE_EVERY))

    with ThreadPoolExecutor(len(jobs)) as threads:
        running = [threads.submit(job) for job in jobs]
        peak = max(site.megabytes() for _ in paced(2, options.seconds, 0))
    times = defaultdict(list)
    statuses: dict[str, Counter[int]] = defaultdict(Counter)
    for kind, status, milliseconds in (timing for job in running for timing in job.result()):
        times[kind].append(milliseconds)
        statuses[kind][status] += 1
    for kind in times:
        print(f"{kind}: {summary(times[kind])}; statuses {dict(statuses[kind])}")
    print(f"Most memory, all processes: {peak / 1000:.2f} GB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "spans", type=Path, help='lines of {"text", "start", "end"}, each used once'
    )
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--seconds", type=int, default=180)
    parser.add_argument("--rewrites", action="store_true", help="also one rewrite every 10 s")
    options = parser.parse_args()
    lines = [json.loads(line) for line in options.spans.read_text(encoding="utf-8").splitlines()]
    if len(lines) < (needed := options.students * (options.seconds // LOOK_UP_EVERY)):
        parser.error(f"this run needs {needed} spans")
    with scratch_site() as site:
        site.serve()
        run(site, lines, options)


if __name__ == "__main__":
    main()
