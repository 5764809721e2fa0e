"""Fits the adapter to specimens of good rewrites."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from paraphrase_engine.inference.networks.adapter import Adapter
from paraphrase_engine.inference.networks.llama import CAPACITY, EMBEDDINGS
from paraphrase_engine.sentences.briefs import Style
from paraphrase_engine.sentences.drafts.backbone import Backbone
from paraphrase_engine.sentences.keep import checkpoints
from paraphrase_engine.sentences.keep.settings import ModelSettings, TrainingSettings
from paraphrase_engine.training.adapter.gradients import with_gradient
from paraphrase_engine.training.adapter.specimens import Specimen
from paraphrase_engine.training.keep.loop import train

TRAINING = TrainingSettings(epochs=1, batch_size=5, learning_rate=0.0006)


class _Turn(NamedTuple):
    style: Style
    question: list[int]
    answer: list[int]


def _turn(specimen: Specimen, backbone: Backbone) -> _Turn:
    sentence, rewrite = backbone.tokens(f" {specimen.sentence}"), backbone.tokens(specimen.rewrite)
    return _Turn(specimen.style, sentence + backbone.closing, [*rewrite, backbone.end])


class Pupil(Adapter):
    """Takes the backbone over."""

    def __init__(self, backbone: Backbone, settings: ModelSettings) -> None:
        super().__init__(model := backbone.model)
        self.backbone, self.settings, file = backbone, settings, model.checkpoint
        upper = [
            block.with_linears(
                {k: with_gradient(its, file, block.names[k]) for k, its in block.linears.items()}
            )
            for block in model.blocks[self.first :]
        ]
        backbone.blocks = self.over([*model.blocks[: self.first], *upper])
        self.head = with_gradient(model.head, file, [EMBEDDINGS], model.head_scale)

    def _answer_states(self, turns: Sequence[_Turn]) -> Tensor:
        """Turns of one style are read together, each as a branch of the same opening."""
        read = [
            (token, number, place >= len(turn.question) - 1)
            for number, turn in enumerate(turns)
            for place, token in enumerate(turn.question + turn.answer[:-1])
        ]
        tokens, branches, answering = zip(*read, strict=True)
        if len(self.backbone.openings[turns[0].style]) + len(read) > CAPACITY and len(turns) > 1:
            return torch.cat([self._answer_states(turns[:1]), self._answer_states(turns[1:])])
        self.backbone.open(turns[0].style)
        return self.backbone.read(tokens, branches)[list(answering)]

    def loss(self, specimens: Sequence[Specimen]) -> Tensor:
        turns = [_turn(each, self.backbone) for each in specimens]
        by_style = groupby(turns, lambda turn: turn.style)
        states = torch.cat([self._answer_states(list(its)) for _, its in by_style])
        targets = [token for turn in turns for token in turn.answer]
        return functional.cross_entropy(
            self.head(states), torch.tensor(targets, device=states.device)
        )


def train_adapter(
    specimens: Sequence[Specimen],
    backbone: Backbone,
    settings: ModelSettings,
    training: TrainingSettings,
    output: Path,
) -> list[float]:
    """Returns each step's loss. In the first epoch, that is on pairs not yet learnt from."""
    for each in specimens:
        backbone.check_pair(each.sentence, each.rewrite)
    torch.manual_seed(training.seed)
    pupil = Pupil(backbone, settings)
    # A batch is of one style where it can be, and of any lengths, since nothing is padded.
    order = list(Style).index
    losses = train(pupil, specimens, lambda each: order(each.style), training, output, fading=True)
    checkpoints.save(output, {k: v.half() for k, v in pupil.state_dict().items()}, settings)
    return losses
