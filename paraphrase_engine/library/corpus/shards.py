"""A corpus in shards, which any process that sees the folder can work on.

Each shard is aligned on its own, so time grows in line with the corpus and memory not at all.

    shards/N/pairs.jsonl            the sentence pairs
    shards/N/counts/part=P/         phrase pairs by hash, with counts and where they first stand
    shards/N/{english,foreign}.txt  the tokens, to turn those places back into phrases
    shards/N/examples.tsv
    shards/N/done
"""

import json
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path

import numpy as np

from paraphrase_engine.library import scratch
from paraphrase_engine.library.corpus.claims import free_shard, mark_done
from paraphrase_engine.library.corpus.extract import extract
from paraphrase_engine.library.corpus.phrases import Phrases
from paraphrase_engine.library.corpus.tokens import tokeniser
from paraphrase_engine.library.formats.parallel import Pair
from paraphrase_engine.library.formats.prose import close_up, is_example_length
from paraphrase_engine.library.keys import detokenise

SHARD_PAIRS = 30_000
# Bounds a shard's memory when its sentences are long.
SHARD_CHARACTERS = 12_000_000
PARTS = 32
MAX_SENTENCE_TOKENS = 100
MAX_SENTENCE_CHARACTERS = 1500
MAX_LENGTH_RATIO = 9


def _characters(pair: Pair) -> int:
    return len(pair[0]) + len(pair[1])


def _batches(pairs: Iterable[Pair]) -> Iterator[list[Pair]]:
    """Keeps half a shard in hand, so that the last one is never too small to align well."""
    held: list[Pair] = []
    characters = 0
    for pair in pairs:
        held.append(pair)
        characters += _characters(pair)
        if len(held) >= 1.5 * SHARD_PAIRS or characters >= 1.5 * SHARD_CHARACTERS:
            cut = 2 * len(held) // 3
            yield held[:cut]
            held = held[cut:]
            characters = sum(map(_characters, held))
    if held:
        yield held


def write_shards(folder: Path, pairs: Iterable[Pair], language: str, phrase_words: int) -> int:
    """Returns how many pairs there are."""
    (folder / "shards").mkdir()
    settings = {"language": language, "phrase_words": phrase_words}
    (folder / "shards.json").write_text(json.dumps(settings), encoding="utf-8")
    usable = (
        pair
        for pair in pairs
        if pair[0] != pair[1] and max(len(pair[0]), len(pair[1])) <= MAX_SENTENCE_CHARACTERS
    )
    count = 0
    for number, batch in enumerate(_batches(usable)):
        shard = folder / "shards" / f"{number:05}"
        shard.mkdir()
        (shard / "pairs.jsonl").write_text("\n".join(map(json.dumps, batch)), encoding="utf-8")
        count += len(batch)
    return count


def work_on_next(folder: Path, report: Callable[[float], None] = lambda done: None) -> bool:
    """Finish one shard. False if none is free."""
    with free_shard(folder) as shard:
        if shard:
            settings = json.loads((folder / "shards.json").read_bytes())
            _process(shard, settings["language"], settings["phrase_words"], report)
            mark_done(shard)
            (shard / "pairs.jsonl").unlink()
    return shard is not None


def example_of(english: str, foreign: str, language: str) -> tuple[str, str, str] | None:
    """A pair as a row of examples, if it is of a length to be one."""
    return _example(detokenise(english), foreign, detokenise(foreign), language)


def _example(
    plain_english: str, foreign: str, plain_foreign: str, language: str
) -> tuple[str, str, str] | None:
    if not is_example_length(text := close_up(plain_english)):
        return None
    # Normalising would turn Chinese punctuation into Western.
    shown = foreign if language[:2] in ("zh", "ja") else plain_foreign
    return text, "", close_up(shown) if language else ""


def _tokenised(shard: Path, language: str) -> Iterator[tuple[list[str], list[str], list | None]]:
    """The pairs that can be aligned. Writes the shard's examples on the way."""
    split_english, split_foreign = tokeniser("en"), tokeniser(language)
    with (
        (shard / "pairs.jsonl").open(encoding="utf-8") as pairs,
        (shard / "examples.tsv").open("w", encoding="utf-8", newline="\n") as examples,
    ):
        for english, foreign, links in map(json.loads, pairs):
            plain_english, plain_foreign = detokenise(english), detokenise(foreign)
            if links is None:
                e, f = split_english(plain_english), split_foreign(plain_foreign)
            else:
                e, f = english.lower().split(), foreign.lower().split()
            shorter, longer = sorted((len(e), len(f)))
            if 0 < longer <= min(MAX_SENTENCE_TOKENS, MAX_LENGTH_RATIO * shorter):
                yield e, f, links
                if example := _example(plain_english, foreign, plain_foreign, language):
                    examples.write(f"{example[0]}\t{example[2]}\n")


def _process(
    shard: Path, language: str, phrase_words: int, report: Callable[[float], None]
) -> None:
    shutil.rmtree(shard / "counts", ignore_errors=True)
    rows = list(_tokenised(shard, language))
    if not rows:
        return
    english, foreign, given = zip(*rows, strict=True)
    if given[0] is None:
        # Some platforms have no aligner, and every other kind of build works without it.
        from paraphrase_engine.library.corpus.align import align

        links = align(english, foreign, report)
    else:
        links = [np.array(each, dtype=int).reshape(-1, 2) for each in given]
    spans = extract(list(map(len, english)), list(map(len, foreign)), links, phrase_words)
    e_side, f_side = Phrases(english, phrase_words), Phrases(foreign, phrase_words)
    e, f = (spans.english_start, spans.english_length), (spans.foreign_start, spans.foreign_length)
    # A student selects words. The other language may need a comma inside its phrase.
    keep = e_side.has_word_edges(*e) & e_side.has_no_marks(*e) & f_side.has_word_edges(*f)
    e, f = (e[0][keep], e[1][keep]), (f[0][keep], f[1][keep])
    found = {
        "e": e_side.hashes(*e),
        "f": f_side.hashes(*f),
        "e_place": e_side.places(int(shard.name), *e),
        "f_place": f_side.places(int(shard.name), *f),
    }
    with closing(scratch.connect(shard, threads=1, in_memory=True)) as duck:
        duck.register("found", found)
        duck.execute(
            f"""COPY (
                SELECT e, f, count(*)::INTEGER AS n, min(e_place) AS e_place,
                    min(f_place) AS f_place, e % {PARTS} AS part
                FROM found GROUP BY e, f
            ) TO ? (FORMAT parquet, PARTITION_BY part)""",
            [str(shard / "counts")],
        )
    (shard / "english.txt").write_text(e_side.text, encoding="utf-8")
    (shard / "foreign.txt").write_text(f_side.text, encoding="utf-8")
