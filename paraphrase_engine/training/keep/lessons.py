"""Runs the frozen backbone over training pairs once, and keeps its states on disk."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import load, save
from torch import Tensor

from paraphrase_engine.sentences.briefs import Style
from paraphrase_engine.sentences.drafts.backbone import Backbone
from paraphrase_engine.sentences.keep.batches import batch_concepts
from paraphrase_engine.sentences.keep.pretrained import Lesson, PretrainedKeep, share_out
from paraphrase_engine.sentences.keep.retrieval import KnowledgeGraph


def _states(backbone: Backbone, source: str, targets: Sequence[list[int]]) -> dict[str, Tensor]:
    h, first = backbone.begin(source)
    prompt = len(backbone.model.branches)
    steps = []
    for target in targets:
        backbone.model.rewind(prompt)
        steps += [first, backbone.read(target[:-1])]
    return {"h": h.bfloat16(), "s": torch.cat(steps).bfloat16()}


def read_lesson(
    source: str,
    answers: Sequence[str],
    backbone: Backbone,
    layers: PretrainedKeep,
    graph: KnowledgeGraph,
    cache: Path,
) -> Lesson:
    targets = [[*backbone.tokens(answer), backbone.end] for answer in answers]
    backbone.check_pair(source, *answers)
    reader = [
        layers.settings.backbone_digest,
        backbone.adapter_digest,
        backbone.openings[Style.SAME],
    ]
    key = json.dumps([*reader, source, targets])
    path = cache / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.safetensors"
    if not path.exists():
        unfinished = path.with_suffix(".part")
        unfinished.write_bytes(save(_states(backbone, source, targets)))
        unfinished.replace(path)
    states = {name: part.to(backbone.device) for name, part in load(path.read_bytes()).items()}
    found = layers.retrieve(source, graph)
    concepts = batch_concepts([found], layers.settings, backbone.spell).to(backbone.device)
    tokens = torch.tensor([token for row in targets for token in row], device=backbone.device)
    offers = concepts.offers(tokens.roll(1)[None])[0]
    prior, _ = share_out(backbone.vocabulary(states["s"]), offers, concepts.near.shape[1])
    return Lesson(states["h"], states["s"], tokens, concepts, prior)
