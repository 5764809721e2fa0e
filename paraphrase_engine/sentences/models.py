"""Puts a rewriter together from its pretrained models and its KEEP layers."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from paraphrase_engine.corrections.corrector import Corrector
from paraphrase_engine.corrections.detector import Reader
from paraphrase_engine.corrections.models import load_redrafter, suitable_weights
from paraphrase_engine.errors import InputError
from paraphrase_engine.inference.catalogue import PINNED
from paraphrase_engine.inference.devices import Backend
from paraphrase_engine.inference.entailment import Entailment
from paraphrase_engine.inference.networks.bert import Bert
from paraphrase_engine.inference.snapshots import Snapshot, find_snapshot, hub_address
from paraphrase_engine.sentences.drafts.backbone import Backbone
from paraphrase_engine.sentences.keep import checkpoints
from paraphrase_engine.sentences.keep.pretrained import PretrainedKeep
from paraphrase_engine.sentences.keep.settings import ModelSettings
from paraphrase_engine.sentences.rewriter import Rewriter


def _trained_for(settings: ModelSettings, backbone: Snapshot) -> bool:
    if settings.backbone_digest:
        return settings.backbone_digest == backbone.digest
    # Format 1 has only the name or the folder that the backbone had then.
    if settings.backbone in PINNED:
        return PINNED[settings.backbone].digest == backbone.digest
    if then := find_snapshot(settings.backbone):
        return then.digest == backbone.digest
    # Two names can be compared. A folder that has moved, or a copy, tells nothing.
    on_hub = hub_address(settings.backbone) and backbone.revision
    return not on_hub or settings.backbone == backbone.name


def load_rewriter(
    backbone: Snapshot, entailments: Sequence[Snapshot], layers_file: Path, backend: Backend
) -> Rewriter:
    tensors, settings, _ = checkpoints.load(layers_file)
    refusal = InputError(
        f"The KEEP layers in {layers_file.name} were trained for the backbone {settings.backbone}, "
        f"and {backbone.address} has other weights. Change PREFER_BACKBONE_MODEL, or train layers "
        "with train_keep and name their file in PREFER_KEEP_LAYERS."
    )
    if not _trained_for(settings, backbone):
        raise refusal
    guards = [Entailment(each.folder, backend) for each in entailments]
    loaded = Backbone(backbone.folder, backend)
    layers = PretrainedKeep(settings, loaded.model.width, loaded.model.embed)
    try:
        layers.load_state_dict(tensors)
    except RuntimeError:
        raise refusal from None
    return Rewriter(loaded, layers.to(backend.device).eval(), guards)


def with_corrector(
    rewriter: Rewriter,
    backbone: Snapshot,
    reader: Snapshot,
    weights_file: Path | None,
    backend: Backend,
) -> Rewriter:
    """The corrector shares the rewriter's backbone."""
    if (weights := suitable_weights(reader, weights_file)) is None:
        return rewriter
    redrafter = load_redrafter(backbone, backend, rewriter.backbone.model)
    corrector = Corrector(Reader(Bert(reader.folder, backend)), weights, redrafter)
    return replace(rewriter, corrector=corrector)
