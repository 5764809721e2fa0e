"""Compares an attempt with its source, and gives the verdict."""

from collections.abc import Iterable, Sequence

from paraphrase_engine.coach.credit import gives_credit
from paraphrase_engine.coach.meaning import meaning_of
from paraphrase_engine.coach.reader import Reader
from paraphrase_engine.coach.report import Link, Report, Verdict
from paraphrase_engine.coach.runs import copying_between
from paraphrase_engine.coach.structure import close_sentences
from paraphrase_engine.coach.words import Passage, Word, read_pair
from paraphrase_engine.english.spans import WORD, Span
from paraphrase_engine.errors import InputError

MOST_WORDS, MOST_CHARACTERS = 2_000, 20_000
# Shares of the attempt's words: in copied runs; in those or in close sentences; in quotations.
COPIED, CLOSE, MOSTLY_QUOTED, ALL_QUOTED = 0.6, 0.3, 0.5, 0.9
# So many such words are too many, however long the attempt.
MOST_BORROWED_WORDS = 100
# A sentence with more of its words in copied runs is just a copy.
MOST_COPIED_OF_A_CLOSE_SENTENCE = 0.6


def is_too_long(text: str) -> bool:
    return len(text) > MOST_CHARACTERS or len(WORD.findall(text)) > MOST_WORDS


def compare(
    source: str,
    attempt: str,
    reader: Reader | None = None,
    *,
    citation: str = "",
    protected: Iterable[str] = (),
    with_meaning: bool = True,
) -> Report:
    """Without a reader it is quick, and has only what the words themselves show."""
    for name, text in (("source", source), ("attempt", attempt)):
        if is_too_long(text):
            limit = f"{MOST_WORDS:,} words or {MOST_CHARACTERS:,} characters"
            raise InputError(f"The {name} is longer than {limit}.")
        if not WORD.search(text):
            raise InputError(f"The {name} has no words.")
    theirs, own = read_pair(source, attempt, protected)
    copying = copying_between(theirs, own)
    copied = _words_in(own, [run.span for run in copying.runs])
    close = [
        link
        for link in close_sentences(theirs, own, reader)
        if len((words := _words_in(own, [link.span])) & copied)
        <= MOST_COPIED_OF_A_CLOSE_SENTENCE * len(words)
    ]
    free = max(1, copying.words)
    borrowed = len(copied | _words_in(own, [link.span for link in close]))
    is_close = borrowed >= min(CLOSE * free, MOST_BORROWED_WORDS)
    quoted = sum(word.is_quoted and not word.is_fixed for word in own.words) / free
    if copying.share >= COPIED:
        verdict = Verdict.COPIED
    else:
        verdict = Verdict.CLOSE if is_close or quoted >= ALL_QUOTED else Verdict.OWN
    return Report(
        verdict,
        copying.share,
        tuple(Link(run.span, run.in_source) for run in copying.runs),
        tuple(close),
        quoted > MOSTLY_QUOTED,
        gives_credit(attempt, citation),
        meaning_of(theirs, own, reader) if reader and with_meaning else None,
    )


def _words_in(passage: Passage, spans: Sequence[Span]) -> set[Word]:
    return {
        word
        for span in spans
        for word in passage.words
        if span.start <= word.span.start < span.end and not (word.is_fixed or word.is_quoted)
    }
