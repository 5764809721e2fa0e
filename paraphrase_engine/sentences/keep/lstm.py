"""KEEP over the paper's own backbone: a BiLSTM encoder and an LSTM decoder, from scratch."""

from collections.abc import Sequence
from functools import cache

import networkx as nx
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from paraphrase_engine.sentences.keep.batches import NONE, ConceptBatch, batch_concepts, joined, pad
from paraphrase_engine.sentences.keep.decoder import shortlist
from paraphrase_engine.sentences.keep.layers import (
    VOCABULARY,
    KeepLayers,
    Memory,
    decoder_step,
    word_scores,
)
from paraphrase_engine.sentences.keep.retrieval import KnowledgeGraph, retrieve
from paraphrase_engine.sentences.keep.searches import Beams, SideBySide
from paraphrase_engine.sentences.keep.settings import ModelSettings
from paraphrase_engine.sentences.keep.words import END, Spelling

MAX_WORDS = 30

State = tuple[Tensor, Tensor, Tensor]  # s, the LSTM's cell, and c


class LstmKeep(nn.Module):
    def __init__(self, settings: ModelSettings, graph: KnowledgeGraph) -> None:
        super().__init__()
        self.settings, self.graph = settings, graph
        self.numbers = {word: number for number, word in enumerate(settings.words)}
        width = settings.width
        self.words = nn.Embedding(len(settings.words), width)
        self.concepts = nn.Embedding(len(settings.words), width)
        nn.init.normal_(self.words.weight, std=2 * width**-0.5)
        nn.init.zeros_(self.concepts.weight)
        self.word_bias = nn.Parameter(torch.zeros(len(settings.words)))
        self.encoder = nn.LSTM(width, width // 2, batch_first=True, bidirectional=True)
        self.decoder = nn.LSTMCell(2 * width, width)
        self.norm = nn.LayerNorm(width)
        self.keep = KeepLayers(settings)
        self.dropout = nn.Dropout(settings.dropout)
        # Retrieval would take a third of every epoch.
        self._retrieved = cache(self._retrieve)

    def _numbered(self, sources: Sequence[str], sentences: Sequence[str]) -> Tensor:
        rows = [
            torch.tensor([*Spelling(self.numbers, source).numbered(sentence)[:MAX_WORDS], END])
            for source, sentence in zip(sources, sentences, strict=True)
        ]
        return pad(rows).to(self.word_bias.device)

    def _retrieve(self, source: str) -> ConceptBatch:
        caps = self.settings.one_hop, self.settings.two_hop
        graph = retrieve(source, self.graph, *caps) if any(caps) else nx.DiGraph()
        return batch_concepts([graph], self.settings, Spelling(self.numbers, source).concept)

    def _embed_concepts(self, table: Tensor, tokens: Tensor) -> Tensor:
        present = tokens != NONE
        counts = present.sum(-1).flatten()
        means = F.embedding_bag(tokens[present], table, counts.cumsum(0) - counts)
        return means.view(*tokens.shape[:-1], -1)

    def _encode(self, sources: Sequence[str]) -> tuple[Memory, ConceptBatch, State]:
        concepts = joined([*map(self._retrieved, sources)]).to(self.word_bias.device)
        tokens = self._numbered(sources, sources)
        present = tokens != NONE
        x = self.dropout(self.words(tokens.clamp(min=0)))
        packed = nn.utils.rnn.pack_padded_sequence(x, present.sum(1).cpu(), True, False)
        states, (last, _) = self.encoder(packed)
        h = x + nn.utils.rnn.pad_packed_sequence(states, batch_first=True)[0]
        table = self.words.weight + self.concepts.weight
        memory = self.keep.encode(h, present, concepts, lambda t: self._embed_concepts(table, t))
        s = last.transpose(0, 1).flatten(1)
        return memory, concepts, (s, s, torch.zeros_like(s))

    def _advance(self, y: Tensor, state: State, memory: Memory) -> State:
        s, cell, c = state
        s, cell = decoder_step(self.decoder, s, cell, c, y)
        rows = s.view(len(memory.h), -1, s.shape[-1])
        return s, cell, self.keep.context(rows, memory).flatten(0, 1)

    def loss(self, pairs: Sequence[tuple[str, str]]) -> Tensor:
        """Eq. 10, as a mean over the target tokens."""
        sources, answers = zip(*pairs, strict=True)
        memory, concepts, state = self._encode(sources)
        targets = self._numbered(sources, answers)
        before = F.pad(targets[:, :-1].clamp(min=0), (1, 0), value=END)
        steps = []
        for y in self.dropout(self.words(before)).unbind(1):
            state = self._advance(y, state, memory)
            steps.append(state[0] + state[2])
        s = self.dropout(self.norm(torch.stack(steps, dim=1)))
        present = from_vocabulary = targets != NONE
        total = torch.zeros((), device=s.device)
        if self.settings.gate:
            losses, source = self.keep.choose(s, memory, concepts.offers(before)).loss(targets)
            total, from_vocabulary = losses[present].sum(), present & (source == VOCABULARY)
        scores = word_scores(s[from_vocabulary], self.words, self.word_bias)
        total = total + F.cross_entropy(scores, targets[from_vocabulary], reduction="sum")
        return total / present.sum()

    def _next_words(
        self, before: Tensor, state: State, memory: Memory, concepts: ConceptBatch, barred: Tensor
    ) -> tuple[Tensor, Tensor, State]:
        """After [B, k, T] tokens: S tokens, log P(source, token) as [B, k, 3, S], and the state."""
        state = self._advance(self.words(before[..., -1].flatten()), state, memory)
        states = self.norm(state[0] + state[2]).view(*before.shape[:2], -1)
        offers = torch.stack([concepts.offers(row)[:, -1] for row in before.unbind(1)], dim=1)
        scores = word_scores(states, self.words, self.word_bias).log_softmax(-1)  # [B, k, V]
        tokens, scores, offers = shortlist(scores.masked_fill(barred[:, None], -torch.inf), offers)
        if self.settings.gate:
            return tokens, self.keep.choose(states, memory, offers).by_source(scores), state
        return tokens, scores[:, :, None], state

    @torch.no_grad()
    def paraphrase(self, sources: Sequence[str], k: int, beam: int = 0) -> list[list[str]]:
        """Up to k different paraphrases of each sentence, all decoded together.

        They are the best of a `beam` so wide, or else each is decoded greedily by Eq. 8.
        """
        memory, concepts, (s, cell, c) = self._encode(sources)
        spellings = [Spelling(self.numbers, source) for source in sources]
        barred = s.new_zeros((len(sources), len(self.numbers)), dtype=torch.bool)
        for row, spelling in zip(barred, spellings, strict=True):
            row[spelling.unwritable] = True
        width = max(k, beam)
        search = (Beams if beam else SideBySide)(len(sources), width, s.device)
        rows = torch.arange(len(sources), device=s.device).repeat_interleave(width)
        while not search.finished and search.before.shape[-1] <= MAX_WORDS:
            tokens, scores, (s, cell, c) = self._next_words(
                search.before, (s[rows], cell[rows], c[rows]), memory, concepts, barred
            )
            rows = search.extend(tokens, scores)
        return [
            list(dict.fromkeys(spelling.written(row, self.settings.words) for row in found))[:k]
            for spelling, found in zip(spellings, search.outputs(), strict=True)
        ]
