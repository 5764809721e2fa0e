"""Time, memory and accuracy of library builds: `python -m benchmarks.library --help`."""

import argparse
import random
import resource
import statistics
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

import psutil
from nltk.translate.phrase_based import phrase_extraction

from paraphrase_engine.english.spans import phrase_key
from paraphrase_engine.library.builds.request import DEFAULT_PHRASE_WORDS, Request
from paraphrase_engine.library.builds.runner import build_here
from paraphrase_engine.library.builds.starter import ensure_starter
from paraphrase_engine.library.corpus.align import align
from paraphrase_engine.library.corpus.extract import extract
from paraphrase_engine.library.corpus.phrases import Phrases
from paraphrase_engine.library.corpus.shards import MAX_SENTENCE_TOKENS, SHARD_PAIRS
from paraphrase_engine.library.corpus.tokens import tokeniser
from paraphrase_engine.library.files import input_files
from paraphrase_engine.library.formats.parallel import Pair
from paraphrase_engine.library.formats.reader import Reader
from paraphrase_engine.library.formats.recogniser import recognise
from paraphrase_engine.library.keys import detokenise
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.library.store import Store
from paraphrase_engine.phrases.answers import Method
from paraphrase_engine.phrases.paper.methods import rank
from paraphrase_engine.progress import Progress

PAPER_PHRASE = "play an important role"
TIMED_LOOKUPS = 300
Tokens = list[list[str]]


def _cpu_seconds() -> float:
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def _measure(label: str, store: Store, build: Callable[[Progress], object]) -> None:
    """Memory is the largest sum over this process and its children, sampled five times a second."""
    memory, disk, stages, finished = [0], [0], [""], threading.Event()
    started, cpu_before = time.monotonic(), _cpu_seconds()

    def sample() -> None:
        own = psutil.Process()
        while not finished.wait(0.2):
            with suppress(psutil.Error, FileNotFoundError):
                memory.append(sum(p.memory_info().rss for p in [own, *own.children(True)]))
                if len(memory) % 25 == 0:
                    disk.append(sum(path.stat().st_size for path in store.root.glob("work/**/*")))

    def show(stage: str, done: float) -> None:
        if stage != stages[-1]:
            stages.append(stage)
            print(f"  {time.monotonic() - started:7.1f} s  {stage}", flush=True)

    threading.Thread(target=sample, daemon=True).start()
    build(show)
    finished.set()
    print(
        f"{label}: {time.monotonic() - started:.0f} s, {_cpu_seconds() - cpu_before:.0f} CPU s, "
        f"{max(memory) / 1e9:.2f} GB of memory, {max(disk) / 1e9:.2f} GB of scratch disk",
        flush=True,
    )


def _lookups(library: Library) -> None:
    """Times phrases of one to four words that have candidates, drawn from the example sentences."""
    for source in library.sources:
        print(f"{source.name}: {source.size / 1e6:.0f} MB, {dict(source.description.counts)}")
    sentences = [phrase_key(example.text).split() for example in library.examples(["the"], 5000)]
    draw, timings = random.Random(0), {}
    for words in draw.sample(sentences, len(sentences)):
        start = draw.randrange(len(words))
        key = " ".join(words[start : start + draw.randint(1, 4)])
        started = time.perf_counter()
        if key not in timings and rank(library, key, Method.PRW):
            timings[key] = 1000 * (time.perf_counter() - started)
        if len(timings) == TIMED_LOOKUPS:
            break
    median, slow = (statistics.quantiles(timings.values(), n=20)[i] for i in (9, 18))
    print(f"PRw on {len(timings)} phrases: median {median:.1f} ms, 95th percentile {slow:.1f} ms")
    print(f"{PAPER_PHRASE}: {', '.join(islice(rank(library, PAPER_PHRASE, Method.PRW), 5))}")


def starter(options: argparse.Namespace, store: Store) -> None:
    _measure("Starter library", store, lambda show: ensure_starter(store, show))
    _lookups(store.current())


def corpus(options: argparse.Namespace, store: Store) -> None:
    def build(name: str, paths: list[Path]) -> None:
        request = Request(name, tuple(map(str, paths)))
        _measure(name, store, lambda show: build_here(store, request, show))
        _lookups(store.open([name]))

    with tempfile.TemporaryDirectory() as folder:
        tenths = []
        for number, file in enumerate(input_files(options.files)):
            tenth = sum(1 for _ in Reader().lines(file)) // 10
            tenths.append(Path(folder, f"{number}.txt"))
            with tenths[-1].open("w", encoding="utf-8") as copy:
                copy.writelines(f"{line}\n" for _, line in islice(Reader().lines(file), tenth))
        build("tenth", tenths)
    if not options.tenth_only:
        build("whole", options.files)


def _pairs(paths: list[Path], limit: int) -> tuple[list[Pair], str]:
    plan = recognise(Reader(), input_files(paths))
    return list(islice(plan.rows(), limit)), plan.language


def _tokenised(paths: list[Path], limit: int) -> tuple[Tokens, Tokens]:
    pairs, language = _pairs(paths, limit)
    english, foreign = tokeniser("en"), tokeniser(language)
    split = [(english(detokenise(e)), foreign(detokenise(f))) for e, f, _ in pairs]
    kept = [pair for pair in split if max(map(len, pair)) <= MAX_SENTENCE_TOKENS]
    return [e for e, _ in kept], [f for _, f in kept]


def extraction(options: argparse.Namespace, store: Store) -> None:
    english, foreign = _tokenised(options.files, options.pairs)
    links, limit = align(english, foreign), DEFAULT_PHRASE_WORDS

    started = time.process_time()
    spans = extract(list(map(len, english)), list(map(len, foreign)), links, limit)
    Phrases(english, limit).hashes(spans.english_start, spans.english_length)
    Phrases(foreign, limit).hashes(spans.foreign_start, spans.foreign_length)
    seconds = time.process_time() - started
    e, f = list(chain(*english)), list(chain(*foreign))
    ours = [
        (" ".join(e[i : i + m]), " ".join(f[j : j + n]))
        for i, m, j, n in zip(*(column.tolist() for column in vars(spans).values()), strict=True)
    ]
    as_text = time.process_time() - started

    theirs, nltk_seconds = [], 0.0
    for source, target, each in zip(english, foreign, links, strict=True):
        points = list(map(tuple, each.tolist()))
        started = time.process_time()
        found = phrase_extraction(" ".join(source), " ".join(target), points, limit)
        nltk_seconds += time.process_time() - started
        # NLTK lets the foreign side outgrow the limit, or cuts it off short of a linked word.
        theirs += [
            (e_text, f_text)
            for (e_start, e_end), (f_start, f_end), e_text, f_text in found
            if f_end - f_start <= limit
            and all(j < f_end for i, j in points if e_start <= i < e_end)
        ]
    print(f"{len(english):,} pairs, {len(ours):,} phrase pairs")
    print(f"The same as NLTK's consistent pairs: {sorted(ours) == sorted(theirs)}")
    print(f"NLTK: {nltk_seconds:.2f} CPU s")
    print(f"Hashed for counting: {seconds:.2f} CPU s, {nltk_seconds / seconds:.0f} times as fast")
    print(f"Also spelled out: {as_text:.2f} CPU s, {nltk_seconds / as_text:.0f} times as fast")


def alignment(options: argparse.Namespace, store: Store) -> None:
    """Aligns the gold sentences, without their links, as part of one shard of the corpus."""
    gold, _ = _pairs([options.gold], SHARD_PAIRS)
    english, foreign = _tokenised(options.files, SHARD_PAIRS - len(gold))
    started = time.process_time()
    links = align(
        [e.lower().split() for e, _, _ in gold] + english,
        [f.lower().split() for _, f, _ in gold] + foreign,
    )
    seconds = time.process_time() - started
    found = {(n, *link) for n, each in enumerate(links[: len(gold)]) for link in each.tolist()}
    right = {(n, *link) for n, (*_, each) in enumerate(gold) for link in each or ()}
    error = 1 - 2 * len(found & right) / (len(found) + len(right))
    print(f"Error rate {error:.1%} on {len(gold)} pairs; {len(links):,} aligned in {seconds:.0f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="build in this folder, and keep the result")
    commands = parser.add_subparsers(required=True)
    commands.add_parser("starter").set_defaults(run=starter)
    for run in (corpus, extraction, alignment):
        command = commands.add_parser(run.__name__)
        command.add_argument("files", type=Path, nargs="+", help="a parallel corpus")
        command.set_defaults(run=run)
    commands.choices["corpus"].add_argument("--tenth-only", action="store_true")
    commands.choices["extraction"].add_argument("--pairs", type=int, default=5000)
    commands.choices["alignment"].add_argument("--gold", type=Path, required=True)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        options.run(options, Store(options.keep or Path(folder)))


if __name__ == "__main__":
    main()
