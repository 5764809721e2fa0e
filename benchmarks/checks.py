"""Essays to check, and a client that checks one as the editor's page does."""

import json
import time
from dataclasses import dataclass
from pathlib import Path

import httpx2
from django.urls import reverse

from paraphrase_engine.english.sentences import sentence_spans

WORDS = 300
PATIENCE = 1800
RETRY = 4


def learner_essays(path: Path, count: int) -> list[str]:
    """Of about 300 words each, from the sentences in lines of {"text"}. None is used twice."""
    texts = (json.loads(line)["text"] for line in path.read_text(encoding="utf-8").splitlines())
    sentences = dict.fromkeys(span.of(text) for text in texts for span in sentence_spans(text))
    essays = [""]
    for sentence in sentences:
        essays[-1] += f"{sentence}\n"
        if len(essays[-1].split()) >= WORDS:
            essays.append("")
    if len(essays) <= count:
        raise SystemExit(f"{path.name} has too few words for {count} essays.")
    return essays[:count]


@dataclass
class Outcome:
    """Seconds until the first underline, the end of the quick pass, and the end of the check."""

    first_mark: float | None = None
    quick: float | None = None
    done: float | None = None


def check(client: httpx2.Client, essay_id: int, text: str) -> Outcome:
    """`done` stays None for a check that is refused, ends short of `done`, or never ends."""
    began, outcome, asked = time.perf_counter(), Outcome(), None
    submit, watch = (reverse(f"checks:{name}", args=[essay_id]) for name in ("submit", "watch"))
    while time.perf_counter() - began < PATIENCE:
        try:
            reply = (
                client.get(watch, params=asked)
                if asked
                else client.post(submit, data={"text": text})
            )
        except httpx2.TransportError:
            time.sleep(RETRY)
            continue
        if not reply.is_success:
            break
        news, elapsed = reply.json(), time.perf_counter() - began
        if outcome.first_mark is None and any(each["marks"] for each in news["results"]):
            outcome.first_mark = elapsed
        if outcome.quick is None and news["progress"] not in ("reading", "loading", "unavailable"):
            outcome.quick = elapsed
        if news["pause"] is None:
            outcome.done = elapsed if news["progress"] == "done" else None
            break
        asked = {name: news[name] for name in ("draft", "revision")}
        time.sleep(news["pause"] / 1000)
    return outcome
