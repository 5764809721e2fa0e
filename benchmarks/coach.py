"""The coach's figures, on pairs that are put together from benchmarks/coach_pairs.

python -m benchmarks.coach [tuning]
"""

import os
import statistics
import sys
import time
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import django

from paraphrase_engine.coach.comparison import compare
from paraphrase_engine.coach.reader import Networks, Reader
from paraphrase_engine.coach.report import Meaning, Verdict
from paraphrase_engine.coach.structure import close_sentences
from paraphrase_engine.coach.words import read_pair
from paraphrase_engine.english.spans import Span

Topic = dict[str, Any]
# What was counted, and whether it held.
Outcomes = Iterator[tuple[str, bool]]


def topics_of(name: str) -> list[Topic]:
    path = Path(__file__).parent / "coach_pairs" / f"{name}.toml"
    topics = tomllib.loads(path.read_text(encoding="utf-8"))["topic"]
    for topic in topics:
        for field in ("source", "swapped", "own"):
            topic[field] = " ".join(sentence[field] for sentence in topic["sentence"])
    return topics


def joined(topics: Sequence[Topic], field: str) -> str:
    return "\n\n".join(topic[field] for topic in topics)


def copies(topics: Sequence[Topic], reader: Reader) -> Outcomes:
    """Each answer against its own passage, and against all the passages as one long source."""
    long = joined(topics, "source")
    for field, name in (
        ("revised", "Lightly revised copies"),
        ("independent", "Independent answers"),
    ):
        pairs = [(source, topic[field]) for topic in topics for source in (topic["source"], long)]
        pairs += [(long, joined(topics[first::3], field)) for first in range(3)]
        for source, attempt in [*pairs, (long, joined(topics, field))]:
            report = compare(source, attempt, reader, with_meaning=False)
            yield f"{name} flagged", report.verdict != Verdict.OWN


def swaps(topic: Topic, reader: Reader) -> Outcomes:
    for sentence in topic["sentence"]:
        report = compare(sentence["source"], sentence["swapped"], reader, with_meaning=False)
        yield "Synonym-swapped sentences flagged, alone", report.verdict != Verdict.OWN
    source, attempt = read_pair(topic["source"], topic["swapped"])
    marked = [link.span for link in close_sentences(source, attempt, reader)]
    for sentence in attempt.sentences:
        yield "Synonym-swapped sentences marked, in a passage", meets(marked, sentence)


def meets(spans: Sequence[Span], place: Span) -> bool:
    return any(span.start < place.end and place.start < span.end for span in spans)


def meaning(source: str, attempt: str, reader: Reader) -> Meaning:
    return compare(source, attempt, reader).meaning or Meaning()


def lost_ideas(topic: Topic, reader: Reader) -> Outcomes:
    """A mark counts only on the very sentence that was spoilt."""
    source, own = topic["source"], [sentence["own"] for sentence in topic["sentence"]]
    kinds = {
        "dropped": "Dropped sentences",
        "partial": "Dropped clauses",
        "reversed": "Reversed ideas",
    }
    for n, sentence in enumerate(topic["sentence"]):
        start = source.index(sentence["source"])
        place = Span(start, start + len(sentence["source"]))
        for field, name in kinds.items():
            if (spoilt := (sentence | {"dropped": ""}).get(field)) is None:
                continue
            read = meaning(source, " ".join([*own[:n], spoilt, *own[n + 1 :]]), reader)
            lost = [*read.missing, *(link.in_source for link in read.changed)]
            yield f"{name} found, in a passage", meets(lost, place)
            if spoilt:
                read = meaning(sentence["source"], spoilt, reader)
                yield f"{name} found, alone", bool(read.missing or read.changed)
    attempt = f"{topic['own']} {topic['invented']}"
    added = meaning(source, attempt, reader).added
    yield "Added claims found", meets(added, Span(len(topic["own"]), len(attempt)))


def alarms(topic: Topic, reader: Reader) -> Outcomes:
    pairs = [("sentences", each["source"], each["own"]) for each in topic["sentence"]]
    pairs += [("passages", topic["source"], topic[field]) for field in ("own", "free")]
    for name, source, attempt in pairs:
        report = compare(source, attempt, reader)
        is_flagged, has_marks = report.verdict != Verdict.OWN, report.meaning != Meaning()
        yield f"Good {name} with a false verdict", is_flagged
        yield f"Good {name} with a false mark on meaning", has_marks
        yield f"Good {name} with either", is_flagged or has_marks


def tally(topics: Sequence[Topic], reader: Reader) -> None:
    counts = defaultdict(list)
    outcomes = [each(topic, reader) for each in (swaps, lost_ideas, alarms) for topic in topics]
    for outcome in [copies(topics, reader), *outcomes]:
        for name, held in outcome:
            counts[name].append(held)
    for name, all_held in counts.items():
        print(f"{name}: {sum(all_held)} of {len(all_held)}, {statistics.mean(all_held):.0%}")


def time_it(topics: Sequence[Topic], networks: Networks) -> None:
    for some in (topics[:2], topics[2:4], topics):
        source, attempt = joined(some, "source"), joined(some, "free")
        seconds = []
        for reader in (None, Reader(networks)):
            started = time.process_time()
            compare(source, attempt, reader)
            seconds.append(time.process_time() - started)
        words = f"{len(source.split())} and {len(attempt.split())} words"
        print(f"{words}: overlap {seconds[0]:.3f}, meaning {seconds[1]:.1f} CPU s")


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "prefer_web.settings")
    django.setup()
    from prefer_web.coach.readers import prepared_networks

    topics, networks = topics_of(sys.argv[1] if sys.argv[1:] else "held_out"), prepared_networks()
    tally(topics, Reader(networks))
    time_it(topics, networks)


if __name__ == "__main__":
    main()
