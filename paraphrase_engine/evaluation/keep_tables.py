"""The measures of the KEEP paper's Tables 1 and 3, for LSTM models."""

import random
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

import torch
from nltk.translate.bleu_score import SmoothingFunction, corpus_bleu
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from paraphrase_engine.errors import InputError
from paraphrase_engine.sentences.keep import checkpoints
from paraphrase_engine.sentences.keep.lstm import LstmKeep
from paraphrase_engine.sentences.keep.retrieval import KnowledgeGraph
from paraphrase_engine.sentences.keep.words import tokenise
from paraphrase_engine.training.keep.pairs import read_groups

BERT = "google-bert/bert-base-uncased"
BERT_LAYER = 9
OUTPUTS = 3
BATCH = 32
DEVELOPMENT_SAMPLE = 1000
HEADINGS = ("BLEU", "Self-BLEU", "P-BLEU", "BERTScore")


def unseen_groups(path: Path, trained_on: Sequence[Path], limit: int | None) -> list[list[str]]:
    """A sample of a file's groups, each a source and its references, none of them trained on."""

    def read(file: Path) -> list[list[str]]:
        return [[" ".join(tokenise(text)) for text in group] for group in read_groups(file)]

    seen = {text for file in trained_on for group in read(file) for text in group}
    groups = [group for group in read(path) if seen.isdisjoint(group)]
    if not groups:
        raise InputError(f"Every line of {path.name} has a sentence that was trained on.")
    random.Random(0).shuffle(groups)
    return groups[:limit]


def lstm_outputs(
    path: Path, graph: KnowledgeGraph, sources: Sequence[str], device: torch.device, beam: int = 0
) -> list[list[str]]:
    tensors, settings, _ = checkpoints.load(path)
    if settings.backbone != "lstm":
        raise InputError(f"{path.name} is not an LSTM model.")
    model = LstmKeep(settings, graph)
    model.load_state_dict(tensors)
    model.to(device).eval()
    return [
        outputs
        for start in tqdm(range(0, len(sources), BATCH), path.stem, mininterval=2)
        for outputs in model.paraphrase(sources[start : start + BATCH], OUTPUTS, beam)
    ]


def _bleu(pairs: Sequence[tuple[str, Sequence[str]]]) -> float:
    references = [[each.split() for each in group] for _, group in pairs]
    outputs = [output.split() for output, _ in pairs]
    return 100 * corpus_bleu(references, outputs, smoothing_function=SmoothingFunction().method3)


def development_bleu(groups: Sequence[Sequence[str]], model: LstmKeep) -> float:
    """With one greedy output for each source, which is quick enough for every epoch."""
    ordered = sorted(groups, key=lambda group: len(group[0]))
    outputs = [
        found[0]
        for start in range(0, len(ordered), BATCH)
        for found in model.paraphrase([group[0] for group in ordered[start : start + BATCH]], 1)
    ]
    return _bleu([(output, group[1:]) for output, group in zip(outputs, ordered, strict=True)])


class BertScore:
    """F1 of greedily matched token vectors (Zhang et al., 2020), unweighted and not rescaled."""

    def __init__(self, folder: Path, layer: int = BERT_LAYER) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(folder)
        self.model = AutoModel.from_pretrained(folder, num_hidden_layers=layer).eval()

    @torch.no_grad()
    def _vectors(self, texts: Sequence[str]) -> list[torch.Tensor]:
        inputs = self.tokenizer(list(texts), padding=True, truncation=True, return_tensors="pt")
        states = torch.nn.functional.normalize(self.model(**inputs).last_hidden_state, dim=-1)
        return [row[mask == 1] for row, mask in zip(states, inputs["attention_mask"], strict=True)]

    def __call__(self, first: str, second: str) -> float:
        if first == second:
            return 100.0
        one, other = self._vectors([first, second])
        similarity = one @ other.T
        precision, recall = (similarity.amax(dim=side)[1:-1].mean() for side in (1, 0))
        return float((200 * precision * recall / (precision + recall)).nan_to_num())


def measure(
    groups: Sequence[Sequence[str]], outputs: Sequence[Sequence[str]], bert_score: BertScore
) -> list[float]:
    """One figure for each of HEADINGS. P-BLEU is over all outputs, and the rest over the first."""
    firsts = [(found[0], group) for found, group in zip(outputs, groups, strict=True)]
    each_against_the_rest = [
        (output, [*found[:place], *found[place + 1 :]] or [output])
        for found in outputs
        for place, output in enumerate(found)
    ]
    return [
        _bleu([(output, group[1:]) for output, group in firsts]),
        _bleu([(output, group[:1]) for output, group in firsts]),
        _bleu(each_against_the_rest),
        mean(bert_score(output, group[0]) for output, group in firsts),
    ]
