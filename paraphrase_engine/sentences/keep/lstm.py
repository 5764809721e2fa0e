"""KEEP over the paper's own backbone: a BiLSTM encoder and an LSTM decoder, from scratch."""

from collections import Counter
from collections.abc import Iterable, Sequence

import networkx as nx
import regex
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from paraphrase_engine.sentences.keep.batches import NONE, ConceptBatch, batch_concepts, pad
from paraphrase_engine.sentences.keep.decoder import Decoding, Diversity, shortlist
from paraphrase_engine.sentences.keep.layers import (
    VOCABULARY,
    KeepLayers,
    Memory,
    decoder_step,
    word_scores,
)
from paraphrase_engine.sentences.keep.retrieval import KnowledgeGraph, retrieve
from paraphrase_engine.sentences.keep.settings import ModelSettings

END, UNKNOWN = 0, 1
MAX_WORDS = 30
DIVERSITY = Diversity(source_penalties=(0.0,), sibling_penalty=1.0, temperature=0.0)

State = tuple[Tensor, Tensor, Tensor]  # s, the LSTM's cell, and c


def tokenise(text: str) -> list[str]:
    return regex.findall(r"'?\w+(?:['-]\w+)*", text.lower())


def commonest_words(sentences: Iterable[str], limit: int) -> tuple[str, ...]:
    counts = Counter(word for sentence in sentences for word in tokenise(sentence))
    return ("</s>", "<unk>", *(word for word, _ in counts.most_common(limit)))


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

    def _numbered(self, sentences: Sequence[str]) -> Tensor:
        rows = [[self.numbers.get(word, UNKNOWN) for word in tokenise(s)] for s in sentences]
        return pad([torch.tensor([*row[:MAX_WORDS], END]) for row in rows]).to(
            self.word_bias.device
        )

    def _spell(self, concept: str) -> list[int]:
        tokens = [self.numbers.get(word, UNKNOWN) for word in concept.lower().split()]
        return [] if UNKNOWN in tokens else tokens

    def _embed_concepts(self, table: Tensor, tokens: Tensor) -> Tensor:
        present = tokens != NONE
        counts = present.sum(-1).flatten()
        means = F.embedding_bag(tokens[present], table, counts.cumsum(0) - counts)
        return means.view(*tokens.shape[:-1], -1)

    def _encode(self, sources: Sequence[str]) -> tuple[Memory, ConceptBatch, State]:
        caps = self.settings.one_hop, self.settings.two_hop
        graphs = [retrieve(s, self.graph, *caps) if any(caps) else nx.DiGraph() for s in sources]
        concepts = batch_concepts(graphs, self.settings, self._spell).to(self.word_bias.device)
        tokens = self._numbered(sources)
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
        targets = self._numbered(answers)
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

    @torch.no_grad()
    def paraphrase(self, sources: Sequence[str], k: int) -> list[list[str]]:
        """Up to k different paraphrases of each sentence, all decoded together."""
        memory, concepts, start = self._encode(sources)
        s, cell, c = (part.repeat_interleave(k, dim=0) for part in start)
        decodings = [Decoding([], k, END, DIVERSITY) for _ in sources]
        before = torch.full((len(sources), k, 1), END, device=s.device)
        for _ in range(MAX_WORDS):
            s, cell, c = self._advance(self.words(before[..., -1].flatten()), (s, cell, c), memory)
            states = self.norm(s + c).view(len(sources), k, -1)
            offers = torch.stack([concepts.offers(row)[:, -1] for row in before.unbind(1)], dim=1)
            scores = word_scores(states, self.words, self.word_bias).log_softmax(-1)  # [B, k, V]
            scores[..., UNKNOWN] = -torch.inf
            tokens, scores, offers = shortlist(scores, offers)
            if self.settings.gate:
                scores = self.keep.choose(states, memory, offers).by_source(scores)
            else:
                scores = scores[:, :, None]
            for decoding, rows in zip(decodings, scores.cpu(), strict=True):
                decoding.extend(decoding.unfinished, tokens, rows[decoding.unfinished])
            if not any(decoding.unfinished for decoding in decodings):
                break
            latest = [[row[-1] for row in decoding.rows] for decoding in decodings]
            before = torch.cat([before, before.new_tensor(latest)[..., None]], dim=-1)
        texts = [[self._written(row) for row in decoding.rows] for decoding in decodings]
        return [list(dict.fromkeys(group)) for group in texts]

    def _written(self, tokens: Sequence[int]) -> str:
        return " ".join(self.settings.words[token] for token in tokens if token != END)
