"""This process's rewriter. Importing this module loads no model, and not torch."""

import threading
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings

from paraphrase_engine.inference.chat_server import ChatServer
from paraphrase_engine.inference.loader import Loader, Snapshots
from paraphrase_engine.inference.machine import available_bytes, has_int8_kernels
from paraphrase_engine.inference.snapshots import Snapshot
from prefer_web.library.access import console_progress, prepare_library
from prefer_web.library.chat_server import chat_server
from prefer_web.library.correctors import correction_models
from prefer_web.rewrites.cores import spare_cores

if TYPE_CHECKING:
    from paraphrase_engine.inference.devices import Backend
    from paraphrase_engine.sentences.drafts.backbone import Backbone
    from paraphrase_engine.sentences.rewriter import Rewriter

# For the rest of this worker, and for the phrase models, which may not have loaded yet.
SPARE_BYTES = 2_500_000_000


@cache
def _loader(
    addresses: tuple[tuple[str, str], ...],
    layers: Path,
    judge: Path | None,
    corrections: Path | None,
    adapter: Path | None,
    device: str,
    server: ChatServer | None,
) -> "Loader[Rewriter]":
    def build(snapshots: Snapshots, backend: "Backend") -> "Rewriter":
        from paraphrase_engine.sentences.models import load_rewriter, with_server

        if threading.current_thread() is not threading.main_thread():
            # A worker loads beside look-ups, and cannot adjust to them as it goes.
            spare_cores().use(1)
        rewriter = load_rewriter(snapshots, backend, layers, judge, corrections, adapter)
        return with_server(rewriter, server) if server else rewriter

    return Loader(dict(addresses), build, device)


def judge_models() -> dict[str, str]:
    return correction_models(quick=True) | {"entailment": settings.ENTAILMENT_MODEL}


def rewriter_loader() -> "Loader[Rewriter]":
    return _loader(
        tuple((correction_models() | judge_models()).items()),
        settings.KEEP_LAYERS,
        settings.REWRITE_WEIGHTS,
        settings.CORRECTION_WEIGHTS,
        settings.ADAPTER,
        settings.SENTENCE_DEVICE,
        chat_server(),
    )


def memory_allows(snapshots: Snapshots) -> bool:
    """Whether to load before anyone asks. A server that is short of memory may never need to."""
    weights = sum(each.size for each in snapshots.values())
    return available_bytes() > (weights // 2 if has_int8_kernels() else weights) + SPARE_BYTES


def prepared_rewriter() -> "Rewriter":
    """For commands: builds and downloads what it needs first, with progress on stderr."""
    prepare_library()
    with console_progress() as progress:
        return rewriter_loader().load(progress)


def prepared_backbone(*, adapted: bool = True) -> tuple["Backbone", Snapshot]:
    """For the commands that train."""

    def build(snapshots: Snapshots, backend: "Backend") -> tuple["Backbone", Snapshot]:
        from paraphrase_engine.sentences.drafts.backbone import Backbone
        from paraphrase_engine.sentences.models import adapt

        backbone = Backbone(snapshots["backbone"].folder, backend)
        if adapted:
            adapt(backbone, snapshots["backbone"], settings.ADAPTER)
        return backbone, snapshots["backbone"]

    loader = Loader({"backbone": settings.BACKBONE_MODEL}, build, settings.SENTENCE_DEVICE)
    with console_progress() as progress:
        return loader.load(progress)
