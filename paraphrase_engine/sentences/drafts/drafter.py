"""Drafts rewrites of one sentence with the pretrained backbone and the KEEP layers."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import networkx as nx
import torch
from torch import Tensor

from paraphrase_engine.errors import InputError
from paraphrase_engine.sentences.briefs import Brief, Draft
from paraphrase_engine.sentences.drafts.backbone import MAX_TOKENS, Backbone
from paraphrase_engine.sentences.drafts.bias import Steering
from paraphrase_engine.sentences.keep.batches import CONCEPT_TOKENS, batch_concepts
from paraphrase_engine.sentences.keep.decoder import Decoding, Diversity, shortlist
from paraphrase_engine.sentences.keep.pretrained import PretrainedKeep, share_out
from paraphrase_engine.sentences.keep.settings import ModelSettings
from paraphrase_engine.sentences.limits import TOO_LONG

DRAFTS = 3
# Reading the weights takes most of a step of this many tokens, so guesses fill the spare places.
STEP_TOKENS = 8
GUESSES = 3
DIVERSITY = Diversity(source_penalties=(0.5, 1.2, 2.2), sibling_penalty=0.6, temperature=0.3)


def guess_next(row: Sequence[int], source: Sequence[int]) -> Sequence[int]:
    """A draft that has just written a token of its source often goes on as the source does."""
    places = [place for place, token in enumerate(source) if token == row[-1]]
    if not places:
        return ()
    place = min(places, key=lambda n: (source[n - 1 : n] != row[-2:-1], abs(n - len(row))))
    return source[place + 1 :][:GUESSES]


def plan_step(rows: Mapping[int, Sequence[int]], source: Sequence[int]) -> list[tuple[int, int]]:
    """Each draft's last token and its guesses. The shortest delay a round, so they go first."""
    guesses = {number: guess_next(row, source) for number, row in rows.items()}
    wishes = sorted(
        (depth, len(row), number)
        for number, row in rows.items()
        for depth in range(len(guesses[number]))
    )
    granted = Counter(number for *_, number in wishes[: STEP_TOKENS - len(rows)])
    return [
        (number, token)
        for number, row in rows.items()
        for token in (row[-1], *guesses[number][: granted[number]])
    ]


class _Drafts:
    """Those of one sentence. Has the backbone to itself until it is dropped."""

    @torch.no_grad()
    def __init__(self, brief: Brief, backbone: Backbone, layers: PretrainedKeep | None) -> None:
        source = backbone.tokens(brief.sentence)
        if len(source) > MAX_TOKENS:
            raise InputError(TOO_LONG)
        self.backbone, self.layers, self.source = backbone, layers, source
        self.steering = Steering(brief, backbone)
        h, self.first = backbone.begin(brief.sentence, brief.style)
        self.prompt_length = len(backbone.model.branches)
        self.longest = len(source) * 4 // 3 + 8
        settings = layers.settings if layers else ModelSettings()
        found = [brief.concepts if layers and brief.concepts else nx.DiGraph()]
        self.concepts = batch_concepts(found, settings, backbone.spell).to(backbone.device)
        if layers:
            self.memory = layers.encode(h, self.concepts)
        k = min(DRAFTS, backbone.room // (self.longest + GUESSES))
        if not k:
            raise InputError(TOO_LONG)
        may_vary = self.steering.may_vary
        self.decoding = Decoding(source, k, backbone.end, DIVERSITY, may_vary, brief.seed)

    def _scores(
        self, rows: list[list[int]], states: Tensor, vocabulary: Tensor
    ) -> tuple[Tensor, Tensor]:
        """The tokens and scores for `Decoding.extend`."""
        lead = [self.backbone.end] * CONCEPT_TOKENS
        before = torch.tensor([(lead + row)[-len(lead) :] for row in rows], device=states.device)
        tokens, scores, offers = shortlist(vocabulary, self.concepts.offers(before)[:, -1])
        if self.layers:
            prior, rest = share_out(scores, offers, self.concepts.near.shape[1])
            choice = self.layers.choose(states, self.memory, self.concepts, prior)
            scores = choice.by_source(rest[None])[0]
        else:
            scores = scores[:, None]
        tokens, scores = tokens.cpu(), scores.cpu()
        best = zip(rows, scores.amax(1), strict=True)
        leanings = torch.stack([self.steering.leanings(row, tokens, its) for row, its in best])
        return tokens, scores + leanings[:, None]

    def _write(self, read: list[tuple[int, int]], states: Tensor) -> list[int]:
        """Extend each draft for as long as it takes the tokens that were guessed for it.

        `read` holds the draft and the token behind each state. Returns the places that were used.
        """
        decoding, vocabulary = self.decoding, self.backbone.vocabulary(states)
        places = {number: place for place, (number, _) in reversed(list(enumerate(read)))}
        used: list[int] = []
        while places:
            numbers, at = sorted(places), sorted(places.values())
            rows = [decoding.rows[number] for number in numbers]
            decoding.extend(numbers, *self._scores(rows, states[at], vocabulary[at]))
            for number, place in places.items():
                self.surprises[number] -= float(vocabulary[place, decoding.rows[number][-1]])
            used += at
            places = {
                number: place + 1
                for number, place in places.items()
                if read[place + 1 : place + 2] == [(number, decoding.rows[number][-1])]
            }
        return used

    @torch.no_grad()
    def draft(self, wanted: Callable[[], bool]) -> list[Draft]:
        """A round of drafts, unlike the earlier rounds'; none if they stop being wanted."""
        backbone, decoding = self.backbone, self.decoding
        backbone.model.rewind(self.prompt_length)
        decoding.start_again()
        rows, self.surprises = decoding.rows, [0.0] * decoding.k
        starts = [(number, backbone.end) for number in range(decoding.k)]
        self._write(starts, self.first.expand(decoding.k, -1))
        while wanted():
            active = [number for number in decoding.unfinished if len(rows[number]) < self.longest]
            if not active:
                break
            read = plan_step({number: rows[number] for number in active}, self.source)
            numbers, tokens = zip(*read, strict=True)
            used = self._write(read, backbone.read(tokens, numbers))
            backbone.model.retract(len(read), but_for=used)
        else:
            return []
        surprises = [each if backbone.adapter_digest else None for each in self.surprises]
        return [
            Draft(backbone.text(row[:-1]).strip(), tuple(counts), surprise)
            for row, counts, surprise in zip(rows, decoding.gate_counts, surprises, strict=True)
            if row[-1] == backbone.end
        ]


@dataclass(frozen=True)
class KeepDrafter:
    """Without `layers`, the backbone decodes alone."""

    backbone: Backbone
    layers: PretrainedKeep | None

    def rounds(self, brief: Brief, wanted: Callable[[], bool]) -> Iterator[list[Draft]]:
        drafts = _Drafts(brief, self.backbone, self.layers)
        while wanted():
            yield drafts.draft(wanted)
