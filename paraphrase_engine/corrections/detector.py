"""Where a sentence probably goes wrong: a small trained head on a frozen RoBERTa's states."""

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache

import torch
from torch import Tensor, nn
from torch.nn import functional

from paraphrase_engine.corrections.spelling import is_word
from paraphrase_engine.english.spans import TOKEN
from paraphrase_engine.english.vocabulary import frequency
from paraphrase_engine.errors import InputError
from paraphrase_engine.inference.networks.bert import WORDS, Bert

HIDDEN = 160
# Of a longer token, such as a line of Chinese, the model reads only the start.
_PIECES_OF_A_TOKEN = 5
_MOST_PIECES = 500
_TRAITS = 4


class Fault(IntEnum):
    """What the head says of each token."""

    ANY = 0
    MISSPELT = 1
    FORM = 2
    SWAPPED = 3
    EXTRA = 4
    AFTER_A_GAP = 5


def _traits(token: str) -> list[float]:
    key = token.lower()
    return [not is_word(key), frequency(key) / 4, token[0].isupper(), token[0].isalnum()]


class Reader:
    """A masked language model, read a token at a time."""

    def __init__(self, bert: Bert) -> None:
        self._bert, file = bert, bert.checkpoint
        if "lm_head.bias" not in file:
            raise InputError("Corrections need a RoBERTa language model as the gap filler.")
        vocabulary = bert.tokenizer.get_vocab()
        self._open, self._close, self._mask = (vocabulary[t] for t in ("<s>", "</s>", "<mask>"))
        self._dense, self._norm = file.linear("lm_head.dense"), file.norm("lm_head.layer_norm")
        self._vocabulary = file.linear(WORDS, bias="lm_head.bias")
        self._layers = (len(bert.layers) * 2 // 3, len(bert.layers))
        self.width = len(self._layers) * bert.words.shape[1] + _TRAITS

    def pieces(self, text: str) -> list[int]:
        return self._bert.ids(text)

    @torch.no_grad()
    def states(self, texts: Sequence[str]) -> list[Tensor]:
        """For each text, (tokens, width): the mean of a token's pieces, and its traits."""
        sequences, owners, traits = [], [], []
        for text in texts:
            ids, own, tokens = [self._open], [-1], list(TOKEN.finditer(text))
            for number, token in enumerate(tokens):
                space = " " * (text[token.start() - 1 : token.start()] == " ")
                pieces = self.pieces(space + token[0])[:_PIECES_OF_A_TOKEN]
                ids, own = ids + pieces, own + [number] * len(pieces)
            sequences.append([*ids[:_MOST_PIECES], self._close])
            owners.append(torch.tensor([*own[:_MOST_PIECES], -1]))
            traits.append(torch.tensor([_traits(token[0]) for token in tokens]).view(-1, _TRAITS))
        found = []
        encoded = self._bert.encode_each(sequences, self._layers)
        for states, owner, its_traits in zip(encoded, owners, traits, strict=True):
            shares = (owner == torch.arange(len(its_traits))[:, None]).float()
            means = functional.normalize(shares, p=1) @ states.cpu()
            found.append(torch.cat([means, its_traits], 1))
        return found

    @torch.no_grad()
    def gaps(self, contexts: Sequence[tuple[str, str]]) -> Tensor:
        """(contexts, vocabulary): log-probabilities of what stands between each pair of texts."""
        sides = [
            (self.pieces(before)[-_MOST_PIECES // 2 :], self.pieces(after)[: _MOST_PIECES // 2])
            for before, after in contexts
        ]
        encoded = self._bert.encode_each(
            [[self._open, *before, self._mask, *after, self._close] for before, after in sides]
        )
        states = torch.stack(
            [each[len(before) + 1] for each, (before, _) in zip(encoded, sides, strict=True)]
        )
        scores = self._vocabulary(self._norm(functional.gelu(self._dense(states))))
        return scores.log_softmax(1).cpu()


class Head(nn.Module):
    """Log-odds of each `Fault`, from a token's state and those of its neighbours."""

    mean: Tensor
    spread: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("spread", torch.ones(width))
        self.narrow = nn.Linear(width, HIDDEN)
        self.mix = nn.Linear(3 * HIDDEN, HIDDEN)
        self.out = nn.Linear(2 * HIDDEN, len(Fault))
        self.dropout = nn.Dropout(0.15)

    def forward(self, texts: Sequence[Tensor]) -> Tensor:
        """(tokens of all the texts, faults)."""
        states = (torch.cat(list(texts)).float() - self.mean) / self.spread
        own = self.dropout(functional.gelu(self.narrow(states)))
        opens = torch.cat([torch.arange(len(each)) == 0 for each in texts])[:, None]
        before, after = own.roll(1, 0) * ~opens, (own * ~opens).roll(-1, 0)
        mixed = functional.gelu(self.mix(torch.cat([before, own, after], 1)))
        return self.out(torch.cat([own, self.dropout(mixed)], 1))


class Detector:
    def __init__(self, reader: Reader, head: Head) -> None:
        self.reader, self._head = reader, head.eval()
        # A student looks up several phrases of one sentence.
        self.faults_in = lru_cache(maxsize=200)(lambda text: self.faults([text])[0])

    @torch.no_grad()
    def faults(self, texts: Sequence[str]) -> list[list[list[float]]]:
        """For each token of each text, the log-odds of each `Fault`."""
        states = self.reader.states(texts)
        return [each.tolist() for each in self._head(states).split([len(s) for s in states])]
