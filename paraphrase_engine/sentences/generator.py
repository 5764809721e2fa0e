"""Drafts rewrites of one sentence with the pretrained backbone and the KEEP layers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import networkx as nx
import torch
from torch import Tensor

from paraphrase_engine.errors import InputError
from paraphrase_engine.sentences.backbone import MAX_TOKENS, Backbone
from paraphrase_engine.sentences.batches import batch_concepts
from paraphrase_engine.sentences.decoding import Decoding, Diversity, shortlist
from paraphrase_engine.sentences.language import TOO_LONG
from paraphrase_engine.sentences.pretrained import PretrainedKeep, share_out
from paraphrase_engine.sentences.settings import ModelSettings
from paraphrase_engine.sentences.steering import Steering

DRAFTS = 6
DIVERSITY = Diversity(source_penalties=(0.3, 0.7, 1.2), sibling_penalty=0.6, temperature=0.3)


@dataclass(frozen=True)
class Draft:
    text: str
    # The backbone's mean log probability of a token.
    fluency: float
    gate_counts: tuple[int, ...]


class Drafter:
    """Has the backbone to itself until it is dropped. Without `layers`, that decodes alone."""

    @torch.no_grad()
    def __init__(
        self,
        sentence: str,
        backbone: Backbone,
        layers: PretrainedKeep | None,
        found: nx.DiGraph,
        protected: Sequence[str],
        seed: int,
    ) -> None:
        source = backbone.tokens(sentence)
        if len(source) > MAX_TOKENS:
            raise InputError(TOO_LONG)
        self.backbone, self.layers = backbone, layers
        self.steering = Steering(sentence, protected, backbone)
        h, self.first = backbone.begin(sentence)
        self.prompt_length = len(backbone.model.branches)
        self.longest = len(source) * 4 // 3 + 8
        settings = layers.settings if layers else ModelSettings()
        self.concepts = batch_concepts([found], settings, backbone.spell).to(backbone.device)
        if layers:
            self.memory = layers.encode(h, self.concepts)
        k = min(DRAFTS, backbone.room // self.longest)
        self.decoding = Decoding(source, k, backbone.end, DIVERSITY, self.steering.may_vary, seed)

    def _scores(self, states: Tensor, vocabulary: Tensor) -> tuple[Tensor, Tensor]:
        """The arguments of `Decoding.extend`."""
        rows = [self.decoding.rows[number] for number in self.decoding.unfinished]
        before = torch.tensor([[self.backbone.end, *row] for row in rows], device=states.device)
        tokens, scores, offers = shortlist(vocabulary, self.concepts.offers(before)[:, -1])
        if self.layers:
            prior, rest = share_out(scores, offers, self.concepts.near.shape[1])
            choice = self.layers.choose(states, self.memory, self.concepts, prior)
            scores = choice.by_source(rest[None])[0]
        else:
            scores = scores[:, None]
        tokens = tokens.cpu()
        leanings = torch.stack([self.steering.leanings(row, tokens) for row in rows])
        return tokens, scores.cpu() + leanings[:, None]

    @torch.no_grad()
    def draft(self, wanted: Callable[[], bool]) -> list[Draft]:
        """A round of drafts, unlike the earlier rounds'; none if they stop being wanted."""
        backbone, decoding = self.backbone, self.decoding
        backbone.model.rewind(self.prompt_length)
        decoding.start_again()
        states, likelihoods = self.first.expand(decoding.k, -1), torch.zeros(decoding.k)
        for _ in range(self.longest):
            if not wanted():
                return []
            active, vocabulary = decoding.unfinished, backbone.vocabulary(states)
            decoding.extend(*self._scores(states, vocabulary))
            chosen = [decoding.rows[number][-1] for number in active]
            likelihoods[active] += vocabulary[range(len(active)), chosen].cpu()
            # A step costs much the same for one draft as for all, and the longest is seldom best.
            if len(active := decoding.unfinished) <= decoding.k // DRAFTS:
                break
            states = backbone.read([decoding.rows[number][-1] for number in active], active)
        return [
            Draft(backbone.tokenizer.decode(row[:-1]).strip(), total / len(row), tuple(counts))
            for row, total, counts in zip(
                decoding.rows, likelihoods.tolist(), decoding.gate_counts, strict=True
            )
            if row[-1] == backbone.end
        ]
