"""Does the same work on a device and on the CPU, with random models, and compares the two."""

import math
import random
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import torch
from huggingface_hub import constants
from torch import Tensor

from paraphrase_engine.evaluation.keep_tables import lstm_outputs
from paraphrase_engine.evaluation.random_models import write_random_models
from paraphrase_engine.inference.devices import Backend, cpu_backend
from paraphrase_engine.inference.entailment import Entailment
from paraphrase_engine.inference.networks.bert import Bert
from paraphrase_engine.progress import Progress
from paraphrase_engine.sentences.briefs import Brief, Style
from paraphrase_engine.sentences.drafts.backbone import Backbone
from paraphrase_engine.sentences.drafts.drafter import KeepDrafter
from paraphrase_engine.sentences.drafts.prompt import EXAMPLES, INSTRUCTIONS
from paraphrase_engine.sentences.keep.lstm import LstmKeep
from paraphrase_engine.sentences.keep.pretrained import PretrainedKeep
from paraphrase_engine.sentences.keep.retrieval import TripleGraph
from paraphrase_engine.sentences.keep.settings import (
    PRETRAINED_MODEL,
    PRETRAINED_TRAINING,
    ModelSettings,
    TrainingSettings,
)
from paraphrase_engine.training.adapter.specimens import Specimen
from paraphrase_engine.training.adapter.trainer import TRAINING, train_adapter
from paraphrase_engine.training.keep.loop import train
from paraphrase_engine.training.keep.recipes import train_pretrained

# As a share of the result's size. The CPU's int8 accounts for the difference, and results that
# have nothing to do with each other differ by more than 1.
MOST_DIFFERENCE = 0.25
_PAIRS = EXAMPLES[Style.SAME][:3]
_TEXTS = [text for pair in EXAMPLES[Style.SAME] for text in pair]
_GRAPH = TripleGraph(
    (head, "Synonym", tail)
    for head, tail in map(
        str.split, ("big large", "large huge", "think believe", "finish complete")
    )
)
_RELATIONS = tuple(_GRAPH.relations())


@dataclass(frozen=True)
class Outcome:
    work: str
    cpu_seconds: float
    device_seconds: float
    difference: float

    @property
    def agrees(self) -> bool:
        return self.difference <= MOST_DIFFERENCE


class _Trial:
    """The work, on one backend. Each method returns numbers that every backend should agree on."""

    def __init__(self, models: dict[str, Path], backend: Backend, output: Path, tiny: bool) -> None:
        self.models, self.backend, self.output = models, backend, output
        output.mkdir()
        chance, vocabulary = random.Random(0), 300 if tiny else 100_000
        self.words = (
            *("</s>", "<unk>", *_GRAPH.graph),
            *(f"w{number}" for number in range(vocabulary)),
        )
        # As in a language, a few words are far commoner than the rest.
        shares = [1 / rank for rank in range(1, len(self.words) - 1)]
        self.sentences = [" ".join(chance.choices(self.words[2:], shares, k=12)) for _ in range(96)]

    def load_backbone(self) -> Tensor:
        self.backbone = Backbone(self.models["backbone"], self.backend)
        return self.backbone.begin(_TEXTS[0])[0]

    def draft(self) -> Tensor:
        """Drafts are sampled, so they soon part. What is compared is a step with fixed tokens."""
        backbone, settings = self.backbone, replace(PRETRAINED_MODEL, relations=_RELATIONS)
        layers = PretrainedKeep(settings, backbone.model.width, backbone.model.embed)
        layers.to(self.backend.device).eval()
        brief = Brief(_TEXTS[0], concepts=layers.retrieve(_TEXTS[0], _GRAPH))
        next(KeepDrafter(backbone, layers).rounds(brief, lambda: True))
        backbone.begin(_TEXTS[0])
        backbone.read([5, 6, 7, 8], [0, 0, 1, 1])
        backbone.model.retract(4, but_for=[0, 2, 3])
        return _centred(backbone.vocabulary(backbone.read([9, 10], [0, 1])))

    def train_over_backbone(self) -> Tensor:
        # Without dropout, whose random numbers are each device's own.
        settings = replace(PRETRAINED_MODEL, relations=_RELATIONS, dropout=0)
        losses = []
        for epochs in (5, 10):  # The second run resumes the first.
            training = replace(PRETRAINED_TRAINING, epochs=epochs)
            output = self.output / "layers.safetensors"
            losses += train_pretrained(_PAIRS, _GRAPH, self.backbone, settings, training, output)
        return _centred(torch.tensor(losses))

    def train_adapter(self) -> Tensor:
        specimens = [Specimen(Style.SAME, *pair) for pair in _PAIRS]
        training, output = replace(TRAINING, epochs=4), self.output / "adapter.safetensors"
        losses = train_adapter(specimens, self.backbone, ModelSettings(), training, output)
        return _centred(torch.tensor(losses))

    def train_lstm(self) -> Tensor:
        torch.manual_seed(0)
        model = LstmKeep(ModelSettings(words=self.words, relations=_RELATIONS, dropout=0), _GRAPH)
        pairs = [(sentence, sentence) for sentence in self.sentences]
        training, output = TrainingSettings(epochs=3), self.output / "lstm.safetensors"
        losses = train(model.to(self.backend.device), pairs, len, training, output)
        return _centred(torch.tensor(losses))

    def decode_with_lstm(self) -> Tensor:
        """With the model that the CPU trained. Returns how often each word was written."""
        trained = self.output.with_name("cpu") / "lstm.safetensors"
        outputs = lstm_outputs(trained, _GRAPH, self.sentences[:16], self.backend.device)
        counts = Counter(word for group in outputs for word in [*group[0].split(), "</s>"])
        return torch.tensor([counts[word] for word in self.words])

    def judge_entailment(self) -> Tensor:
        odds = [
            list(row.values())
            for name in ("roberta entailment", "deberta entailment")
            for row in Entailment(self.models[name], self.backend).compare(_TEXTS[0], _TEXTS)
        ]
        # Three labels at even chances have odds of 1 to 2.
        return torch.tensor(odds) + math.log(2)

    def fill_gaps(self) -> Tensor:
        bert = Bert(self.models["gap filler"], self.backend)
        encoded = bert.encode(bert.ids(_TEXTS[0]))
        tried = bert.try_in_place(encoded, 2, [[5], [6, 7]], seen=[0, 1, 3, 4])
        return torch.cat([encoded.states[-1], tried[-1]])


_WORK: dict[str, Callable[[_Trial], Tensor]] = {
    "Load the backbone": _Trial.load_backbone,
    "Draft a round of rewrites": _Trial.draft,
    "Train KEEP over the backbone": _Trial.train_over_backbone,
    "Train the adapter": _Trial.train_adapter,
    "Train KEEP's LSTM": _Trial.train_lstm,
    "Decode with the LSTM": _Trial.decode_with_lstm,
    "Load and run both entailment models": _Trial.judge_entailment,
    "Load and run the gap filler": _Trial.fill_gaps,
}


def _centred(numbers: Tensor) -> Tensor:
    """Without the part that any model would give."""
    return numbers - numbers.mean(-1, keepdim=True)


def _timed(work: Callable[[_Trial], Tensor], trial: _Trial) -> tuple[Tensor, float]:
    started = time.perf_counter()
    result = work(trial).detach().cpu().float()  # The copy waits for the device to finish.
    return result, time.perf_counter() - started


def check_device(backend: Backend, progress: Progress, *, tiny: bool) -> Iterator[Outcome]:
    assets = constants.HF_ASSETS_CACHE
    with tempfile.TemporaryDirectory(prefix="prefer-check-") as scratch:
        root = Path(scratch)
        # These models' conversions are not worth keeping.
        constants.HF_ASSETS_CACHE = scratch
        try:
            progress("Making random models", 0)
            models = write_random_models(root, [*INSTRUCTIONS.values(), *_TEXTS], tiny=tiny)
            on_cpu = _Trial(models, cpu_backend(), root / "cpu", tiny)
            on_device = _Trial(models, backend, root / "device", tiny)
            for name, work in _WORK.items():
                progress(name, 0)
                expected, cpu_seconds = _timed(work, on_cpu)
                found, device_seconds = _timed(work, on_device)
                difference = float((found - expected).norm() / expected.norm())
                yield Outcome(name, cpu_seconds, device_seconds, difference)
        finally:
            constants.HF_ASSETS_CACHE = assets
