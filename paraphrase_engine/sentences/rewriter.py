"""Rewrites a sentence: drafts with KEEP, then shows only what passes the guard."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import networkx as nx

from paraphrase_engine.corrections.corrector import Corrector
from paraphrase_engine.english.spans import plain
from paraphrase_engine.errors import InputError
from paraphrase_engine.inference.entailment import Entailment
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.sentences.changes import (
    Rewrite,
    corrected_version,
    in_typography_of,
    mark_changes,
)
from paraphrase_engine.sentences.drafts.backbone import Backbone
from paraphrase_engine.sentences.drafts.drafter import Draft, Drafter
from paraphrase_engine.sentences.guard.coverage import brings_an_opposite, strays, strays_allowed
from paraphrase_engine.sentences.guard.verdict import changed_meaning, wording_fault
from paraphrase_engine.sentences.keep.library_graph import LibraryGraph
from paraphrase_engine.sentences.keep.pretrained import PretrainedKeep
from paraphrase_engine.sentences.limits import UNCLEAR, check_sentence

# The share of its allowance by which each version may stray. A first one may seem to exceed it, as
# "struggle" for "find it hard" does. A third adds little, so it must stay close.
MOST_STRAYING = (math.inf, 1, 2 / 3)
# After each round of drafts, how many rewrites make another round not worth the wait.
ENOUGH = (2, 1, 0)
STRAY_COST = 0.05

_graph_of = lru_cache(maxsize=1)(LibraryGraph)


def _ranked(source: str, drafts: list[Draft], found: nx.DiGraph) -> list[tuple[Draft, float]]:
    """The drafts worth checking, best first, each with the share of the allowance that it uses."""
    allowed, rows = strays_allowed(source), []
    for draft in {draft.text: draft for draft in drafts}.values():
        dropped, added = strays(source, draft.text, found)
        if added <= allowed + 1 and dropped <= allowed + 2:
            doubt = STRAY_COST * (dropped + added) - draft.fluency
            rows.append((max(dropped, added) / allowed, doubt, draft))
    rows.sort(key=lambda row: (row[0] > 1, row[1]))
    return [(draft, straying) for straying, _, draft in rows]


@dataclass(frozen=True)
class Rewriter:
    """Works on one sentence at a time. Without `layers`, the backbone drafts alone."""

    backbone: Backbone
    layers: PretrainedKeep | None
    entailments: Sequence[Entailment]
    # None if no weights for corrections suit the models.
    corrector: Corrector | None = None

    def rewrite(
        self,
        sentence: str,
        library: Library,
        *,
        protected: Sequence[str] = (),
        earlier: Sequence[str] = (),
        seed: int = 0,
        wanted: Callable[[], bool] = lambda: True,
    ) -> Iterator[Rewrite]:
        """Up to three rewrites, each as soon as it has passed, and none like an `earlier` one.

        A sentence with mistakes comes first itself, corrected, and the rewrites are of that.
        `wanted` is asked between steps, and the work stops once it says no.
        """
        check_sentence(sentence)
        if self.corrector:
            mends = self.corrector.check_text(sentence, library, protected=protected, wanted=wanted)
            if not wanted():
                return
            version = corrected_version(sentence, tuple(mends))
            if self.corrector.is_unclear(sentence := version.text):
                raise InputError(UNCLEAR)
            if mends:
                yield version
        source = plain(sentence).strip()
        found = self.layers.retrieve(source, _graph_of(library)) if self.layers else nx.DiGraph()
        drafter = Drafter(source, self.backbone, self.layers, found, protected, seed)
        shown, count = [plain(text) for text in earlier if text != sentence], 0
        for enough in ENOUGH:
            for draft, straying in _ranked(source, drafter.draft(wanted), found):
                text = draft.text
                if not wanted():
                    return
                if (
                    straying > MOST_STRAYING[count]
                    or wording_fault(source, text, shown)
                    or library.is_blocked(text)
                    or brings_an_opposite(source, text, library)
                    or changed_meaning(source, plain(text), self.entailments, protected)
                ):
                    continue
                shown.append(text)
                written = in_typography_of(sentence, text)
                yield Rewrite(written, mark_changes(source, written, found), draft.gate_counts)
                count += 1
                if count == len(MOST_STRAYING):
                    return
            if count >= enough:
                return
