"""Rewrites a sentence: drafts with KEEP, then shows only what passes the guard."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

import networkx as nx

from paraphrase_engine.corrections.answers import Correction
from paraphrase_engine.corrections.corrector import Corrector
from paraphrase_engine.english.spans import plain
from paraphrase_engine.errors import InputError
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.sentences.briefs import Brief, Drafter, Style
from paraphrase_engine.sentences.changes import (
    Rewrite,
    corrected_version,
    in_typography_of,
    mark_changes,
)
from paraphrase_engine.sentences.guard.judge import Judge
from paraphrase_engine.sentences.guard.sieve import Sieve
from paraphrase_engine.sentences.keep.library_graph import LibraryGraph
from paraphrase_engine.sentences.keep.pretrained import PretrainedKeep
from paraphrase_engine.sentences.limits import UNCLEAR, check_sentence

# A further round is drafted only while nothing has passed.
MOST_ROUNDS = 2

_graph_of = lru_cache(maxsize=1)(LibraryGraph)


@dataclass(frozen=True)
class Rewriter:
    """Works on one sentence at a time. Without `layers`, no concepts are retrieved."""

    drafter: Drafter
    layers: PretrainedKeep | None
    judge: Judge
    # None if no weights for corrections suit the models.
    corrector: Corrector | None = None

    def rewrite(
        self,
        sentence: str,
        library: Library,
        *,
        style: Style = Style.SAME,
        protected: Sequence[str] = (),
        ignored: Callable[[Correction], bool] = lambda correction: False,
        earlier: Sequence[str] = (),
        seed: int = 0,
        wanted: Callable[[], bool] = lambda: True,
    ) -> Iterator[Rewrite]:
        """Up to three rewrites, the likeliest to be usable first, and none like an `earlier` one.

        A sentence with mistakes that are not `ignored` comes first itself, corrected, and the
        rewrites are of that. `wanted` is asked between steps, and the work stops once it says no.
        """
        check_sentence(sentence)
        if self.corrector:
            mends = self.corrector.check_text(sentence, library, protected=protected, wanted=wanted)
            if not wanted():
                return
            version = corrected_version(sentence, tuple(m for m in mends if not ignored(m)))
            if self.corrector.is_unclear(sentence := version.text):
                raise InputError(UNCLEAR)
            if version.corrections:
                yield version
        source = " ".join(plain(sentence).split())
        found = self.layers.retrieve(source, _graph_of(library)) if self.layers else nx.DiGraph()
        brief = Brief(source, style, found, tuple(protected), seed)
        shown = [plain(text) for text in earlier if text != sentence]
        sieve = Sieve(brief, self.judge, library, shown, wanted)
        for drafts in islice(self.drafter.rounds(brief, wanted), MOST_ROUNDS):
            passed = sieve.passed(drafts)
            for draft, doubtful in passed:
                written = in_typography_of(sentence, draft.text)
                pieces = mark_changes(source, written, found)
                yield Rewrite(written, pieces, draft.gate_counts, doubtful=doubtful)
            if passed:
                return
