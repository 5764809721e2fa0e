"""Rewrites of a corpus's sentences, written down without its text.

The sentence is given by its hash, and the rewrite gives the learner's words as offsets: "{0:12}".
"""

from collections.abc import Iterable
from itertools import combinations_with_replacement

import regex

from paraphrase_engine.english.spans import plain
from paraphrase_engine.errors import InputError
from paraphrase_engine.sentences.guard.pairs import Pair, token_spans
from paraphrase_engine.training.corrections.verdicts import sentence_hash

_OFFSETS = regex.compile(r"\{(\d+):(\d+)\}")


def as_offsets(pair: Pair) -> str:
    old, new = token_spans(pair.source), token_spans(pair.rewrite)
    ends = {span.end for span in new}
    text, done = "", 0
    for span in new:
        runs = [
            (last.end - first.start, first.start)
            for first, last in combinations_with_replacement(old, 2)
            if span.start + last.end - first.start in ends
            and pair.rewrite.startswith(pair.source[first.start : last.end], span.start)
        ]
        if runs and span.start >= done:
            length, start = max(runs)
            text += f"{pair.rewrite[done : span.start]}{{{start}:{start + length}}}"
            done = span.start + length
    return text + pair.rewrite[done:]


class Corpus:
    def __init__(self, sentences: Iterable[str]) -> None:
        texts = (" ".join(plain(sentence).split()) for sentence in sentences)
        self._known = {sentence_hash(text): text for text in texts}

    def pair(self, key: str, rewrite: str, where: str) -> Pair:
        if (source := self._known.get(key)) is None:
            raise InputError(f"No file has the sentence of {where}.")
        return Pair(source, _OFFSETS.sub(lambda at: source[int(at[1]) : int(at[2])], rewrite))
