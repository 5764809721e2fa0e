"""Puts a rewriter together from its pretrained models and its KEEP layers."""

from dataclasses import replace
from pathlib import Path

from paraphrase_engine.corrections.corrector import Corrector
from paraphrase_engine.corrections.detector import Detector, Reader
from paraphrase_engine.corrections.models import load_redrafter, suitable_weights
from paraphrase_engine.errors import InputError
from paraphrase_engine.inference.catalogue import PINNED
from paraphrase_engine.inference.chat_server import ChatServer
from paraphrase_engine.inference.devices import Backend
from paraphrase_engine.inference.digests import sha256
from paraphrase_engine.inference.entailment import Entailment
from paraphrase_engine.inference.loader import Snapshots
from paraphrase_engine.inference.networks.adapter import Adapter
from paraphrase_engine.inference.networks.bert import Bert
from paraphrase_engine.inference.snapshots import Snapshot, find_snapshot, hub_address
from paraphrase_engine.sentences.drafts.backbone import Backbone
from paraphrase_engine.sentences.drafts.drafter import KeepDrafter
from paraphrase_engine.sentences.drafts.server import ServerDrafter
from paraphrase_engine.sentences.guard.judge import Judge, JudgeWeights
from paraphrase_engine.sentences.guard.observer import Observer
from paraphrase_engine.sentences.keep import checkpoints
from paraphrase_engine.sentences.keep.pretrained import PretrainedKeep
from paraphrase_engine.sentences.keep.settings import ModelSettings
from paraphrase_engine.sentences.rewriter import Rewriter

SHIPPED_ADAPTER = Path(__file__).with_name("adapter.safetensors")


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


def adapt(backbone: Backbone, snapshot: Snapshot, adapter_file: Path | None) -> None:
    """The shipped adapter is for the default backbone. Another one goes without."""
    path = adapter_file or SHIPPED_ADAPTER
    tensors, settings, _ = checkpoints.load(path)
    adapter = Adapter(backbone.model).requires_grad_(False)
    is_an_adapter = tensors.keys() == adapter.state_dict().keys()
    if is_an_adapter and settings.backbone_digest == snapshot.digest:
        adapter.load_state_dict(tensors)
        backbone.blocks = adapter.over(backbone.model.blocks)
        backbone.adapter_digest = sha256(path)
    elif adapter_file:
        raise InputError(
            f"{adapter_file.name} is not an adapter for the backbone {snapshot.address}. "
            "Change PREFER_BACKBONE_MODEL or PREFER_ADAPTER, or make one with train_adapter."
        )


def load_drafter(
    backbone: Snapshot, layers_file: Path, backend: Backend, adapter_file: Path | None = None
) -> KeepDrafter:
    tensors, settings, _ = checkpoints.load(layers_file)
    refusal = InputError(
        f"The KEEP layers in {layers_file.name} were trained for the backbone {settings.backbone}, "
        f"and {backbone.address} has other weights. Change PREFER_BACKBONE_MODEL, or train layers "
        "with train_keep and name their file in PREFER_KEEP_LAYERS."
    )
    if not _trained_for(settings, backbone):
        raise refusal
    loaded = Backbone(backbone.folder, backend)
    adapt(loaded, backbone, adapter_file)
    layers = PretrainedKeep(settings, loaded.model.width, loaded.model.embed)
    try:
        layers.load_state_dict(tensors)
    except RuntimeError:
        raise refusal from None
    return KeepDrafter(loaded, layers.to(backend.device).eval())


def load_observer(
    snapshots: Snapshots, backend: Backend, corrections_file: Path | None
) -> tuple[Observer, Corrector | None]:
    """Also the quick corrector whose detector it uses, if any weights suit the reader."""
    entailment, reader = Entailment(snapshots["entailment"].folder, backend), snapshots["reader"]
    if (weights := suitable_weights(reader, corrections_file)) is None:
        return Observer(entailment, None), None
    corrector = Corrector(Reader(Bert(reader.folder, backend)), weights)
    return Observer(entailment, Detector(corrector.reader, weights.head)), corrector


def load_rewriter(
    snapshots: Snapshots,
    backend: Backend,
    layers_file: Path,
    judge_file: Path | None = None,
    corrections_file: Path | None = None,
    adapter_file: Path | None = None,
) -> Rewriter:
    """`snapshots` has a "backbone", which the corrector shares, a "reader" and an "entailment"."""
    weights = JudgeWeights.load(judge_file, snapshots["entailment"].digest)
    drafter = load_drafter(snapshots["backbone"], layers_file, backend, adapter_file)
    observer, corrector = load_observer(snapshots, backend, corrections_file)
    if corrector:
        redrafter = load_redrafter(snapshots["backbone"], backend, drafter.backbone.model)
        corrector = replace(corrector, redrafter=redrafter)
    return Rewriter(drafter, drafter.layers, Judge(observer, weights), corrector)


def with_server(rewriter: Rewriter, server: ChatServer) -> Rewriter:
    """Its corrections and drafts then come from the server, for as long as that answers."""
    corrector = rewriter.corrector and replace(rewriter.corrector, server=server)
    return replace(rewriter, drafter=ServerDrafter(server, rewriter.drafter), corrector=corrector)
