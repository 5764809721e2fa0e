"""First values for the LSTM's embeddings: TransE for concepts and relations, GloVe for words."""

from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional as F

from paraphrase_engine.errors import InputError
from paraphrase_engine.sentences.keep.lstm import LstmKeep
from paraphrase_engine.sentences.keep.retrieval import TripleGraph
from paraphrase_engine.training.keep.pairs import read_lines

TRANSE_EPOCHS = 10
TRANSE_BATCH = 4096


def transe(triples: Tensor, width: int, epochs: int = TRANSE_EPOCHS) -> tuple[Tensor, Tensor]:
    """Unit vectors for concepts, and vectors for relations, such that head + relation ≈ tail.

    `triples` holds rows of (head, relation, tail) numbers. After Bordes et al., 2013.
    """
    concepts = torch.randn(int(triples[:, ::2].max()) + 1, width) * width**-0.5
    relations = torch.randn(int(triples[:, 1].max()) + 1, width) * width**-0.5
    optimiser = torch.optim.Adam(
        [concepts.requires_grad_(), relations.requires_grad_()], lr=0.01, fused=True
    )
    for _ in range(epochs):
        for batch in triples[torch.randperm(len(triples))].split(TRANSE_BATCH):
            ends = torch.cat([batch[:, ::2], torch.randint(len(concepts), (len(batch), 1))], dim=1)
            head, tail, other = F.normalize(F.embedding(ends, concepts), dim=-1).unbind(1)
            relation = F.embedding(batch[:, 1], relations)
            spoil_head = torch.rand(len(batch), 1) < 0.5
            false = torch.where(spoil_head, other - tail, head - other) + relation
            margins = 1 + (head + relation - tail).norm(dim=1) - false.norm(dim=1)
            optimiser.zero_grad()
            margins.relu().mean().backward()
            optimiser.step()
    return F.normalize(concepts.detach()), relations.detach()


def start_from_transe(model: LstmKeep, graph: TripleGraph) -> None:
    concepts = {name: number for number, name in enumerate(graph.graph)}
    relations = {name: number for number, name in enumerate(model.settings.relations)}
    triples = [
        (concepts[head], relations[relation], concepts[tail])
        for head, tail, relation in graph.graph.edges(keys=True)
    ]
    concept_vectors, relation_vectors = transe(torch.tensor(triples), model.settings.width)
    for word in model.numbers.keys() & concepts.keys():
        model.concepts.weight.data[model.numbers[word]] = concept_vectors[concepts[word]]
    model.keep.relations.weight.data[1:] = relation_vectors


def start_from_glove(model: LstmKeep, path: Path) -> None:
    """Vectors narrower than the model fill its first dimensions, and wider ones are cut."""
    for number, line in read_lines(path):
        word, *values = line.split(" ")
        if word in model.numbers:
            try:
                vector = torch.tensor([float(value) for value in values[: model.settings.width]])
            except ValueError:
                raise InputError(f"{path.name}, line {number}: not a word and numbers.") from None
            model.words.weight.data[model.numbers[word], : len(vector)] = vector
