"""From files to a trained model, for each backbone."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from tqdm import tqdm

from paraphrase_engine.sentences.drafts.backbone import Backbone
from paraphrase_engine.sentences.keep.lstm import LstmKeep
from paraphrase_engine.sentences.keep.pretrained import PretrainedKeep
from paraphrase_engine.sentences.keep.retrieval import KnowledgeGraph, TripleGraph
from paraphrase_engine.sentences.keep.settings import ModelSettings, TrainingSettings
from paraphrase_engine.sentences.keep.words import commonest_words
from paraphrase_engine.training.keep.embeddings import start_from_glove, start_from_transe
from paraphrase_engine.training.keep.lessons import read_lesson
from paraphrase_engine.training.keep.loop import resume_file, train


def train_lstm(
    pairs: Sequence[tuple[str, str]],
    graph: TripleGraph,
    training: TrainingSettings,
    output: Path,
    device: torch.device,
    *,
    vocabulary: int,
    without: str | None = None,
    glove: Path | None = None,
    score: Callable[[LstmKeep], float] | None = None,
) -> None:
    torch.manual_seed(training.seed)
    words = commonest_words((sentence for pair in pairs for sentence in pair), vocabulary)
    settings = ModelSettings(words=words, relations=tuple(graph.relations())).without(without)
    model = LstmKeep(settings, graph)
    if not resume_file(output).exists():
        if glove:
            start_from_glove(model, glove)
        if settings.one_hop:
            start_from_transe(model, graph)
    train(model.to(device), pairs, _size, training, output, score)


def _size(pair: tuple[str, str]) -> int:
    """Orders pairs by the decoder's steps, roughly, and then by how large a graph they bring."""
    return 1000 * (len(pair[1].split()) // 3) + len(pair[0])


def train_pretrained(
    pairs: Sequence[tuple[str, str]],
    graph: KnowledgeGraph,
    backbone: Backbone,
    settings: ModelSettings,
    training: TrainingSettings,
    output: Path,
) -> list[float]:
    torch.manual_seed(training.seed)
    layers = PretrainedKeep(settings, backbone.model.width, backbone.model.embed)
    answers = defaultdict(list)
    for source, answer in pairs:
        answers[source].append(answer)
    cache = output.with_suffix(".states")
    cache.mkdir(exist_ok=True)
    lessons = [
        read_lesson(source, group, backbone, layers, graph, cache)
        for source, group in tqdm(answers.items(), "Reading with the backbone", mininterval=2)
    ]
    return train(
        layers.to(backbone.device), lessons, lambda lesson: len(lesson.s), training, output
    )
