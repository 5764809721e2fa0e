"""A class writing at once on the embedded set-up: saves, look-ups, rewrites and checks."""

import argparse
import json
import random
import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import httpx2
from django.urls import reverse

from benchmarks.checks import Outcome, check, learner_essays
from benchmarks.site import Site, scratch_site, summary, timed_post
from paraphrase_engine.evaluation.rewrites import learner_sentences

SAVE_EVERY, LOOK_UP_EVERY, REWRITE_EVERY = 5, 15, 10
REWRITE_PATIENCE = 180
SECOND_LOOK = re.compile(r'data-second-look="([^"]+)"')
SECOND_LOOK_PAUSE, SECOND_LOOK_SECONDS = 0.4, 5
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
        timings += look_up(client, url, fields)
    return timings


def look_up(client: httpx2.Client, url: str, fields: dict) -> list[Timing]:
    """With the second look, for as long as a student might read the list: 202 if it is late."""
    began = time.perf_counter()
    try:
        reply = client.post(f"{url}look-up/", data=fields)
    except httpx2.TransportError:
        return [("Look-ups", 0, (time.perf_counter() - began) * 1000)]
    timings = [("Look-ups", reply.status_code, (time.perf_counter() - began) * 1000)]
    if again := SECOND_LOOK.search(reply.text):
        status = 202
        while status in (202, 429) and time.perf_counter() - began < SECOND_LOOK_SECONDS:
            time.sleep(SECOND_LOOK_PAUSE)
            status = timed_post(client, again[1], fields)[0]
        timings.append(("Second looks", status, (time.perf_counter() - began) * 1000))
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


def check_later(client: httpx2.Client, essay_id: int, text: str, wait: float) -> Outcome:
    time.sleep(wait)
    return check(client, essay_id, text)


def report_checks(outcomes: list[Outcome]) -> None:
    stages = {"first_mark": "first mark", "quick": "end of the quick pass", "done": "end"}
    for name, stage in stages.items():
        seconds = filter(None, (getattr(each, name) for each in outcomes))
        print(f"Checks, to the {stage}: {summary([1000 * each for each in seconds])}")
    print(f"Checks dropped: {sum(each.done is None for each in outcomes)} of {len(outcomes)}")


def run(site: Site, lines: list[dict], options: argparse.Namespace) -> None:
    from prefer_web.accounts.models import User
    from prefer_web.writing.essays import create_sample_essay

    chance, spans = random.Random(0), iter(lines)
    sentences = learner_sentences(options.spans, options.students) if options.rewrites else []
    texts = learner_essays(options.checks, options.students) if options.checks else []
    jobs: list[Callable[[], list[Timing]]] = []
    checks: list[Callable[[], Outcome]] = []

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
        if options.checks:
            if number == 0:
                check(client, essay.pk, "This one load the models.")
            # The checks' own chance, so that the look-ups keep the timetable of a run without them.
            wait = random.Random(number).uniform(0, options.seconds)
            checks.append(partial(check_later, client, essay.pk, texts[number], wait))

    with ThreadPoolExecutor(len(jobs) + len(checks)) as threads:
        running = [threads.submit(job) for job in jobs]
        checking = [threads.submit(each) for each in checks]
        peak = max(site.megabytes() for _ in paced(2, options.seconds, 0))
    times = defaultdict(list)
    statuses: dict[str, Counter[int]] = defaultdict(Counter)
    for kind, status, milliseconds in (timing for job in running for timing in job.result()):
        times[kind].append(milliseconds)
        statuses[kind][status] += 1
    for kind in times:
        print(f"{kind}: {summary(times[kind])}; statuses {dict(statuses[kind])}")
    if checking:
        report_checks([each.result() for each in checking])
    print(f"Most memory, all processes: {peak / 1000:.2f} GB")


def read_spans(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "spans", type=Path, help='lines of {"text", "start", "end"}, each used once'
    )
    parser.add_argument(
        "--phrases", type=Path, help="spans of several words, for every third look-up"
    )
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--seconds", type=int, default=180)
    parser.add_argument("--rewrites", action="store_true", help="also one rewrite every 10 s")
    parser.add_argument(
        "--checks", type=Path, help='lines of {"text"}: each student also checks 300 words, once'
    )
    options = parser.parse_args()
    lines = read_spans(options.spans)
    if options.phrases:
        phrases = read_spans(options.phrases)
        threes = zip(lines[::2], lines[1::2], phrases, strict=False)
        lines = [line for three in threes for line in three]
    if len(lines) < (needed := options.students * (options.seconds // LOOK_UP_EVERY)):
        parser.error(f"this run needs {needed} spans")
    with scratch_site() as site:
        site.serve()
        run(site, lines, options)


if __name__ == "__main__":
    main()
