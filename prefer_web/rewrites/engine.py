"""This process's rewriter. Importing this module loads no model, and not torch."""

import os
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from paraphrase_engine.downloads import downloaded_model, fetch_model
from paraphrase_engine.library.records import Progress
from prefer_web.library.access import console_progress, prepare_library

if TYPE_CHECKING:
    from paraphrase_engine.sentences.rewriter import Rewriter

DEFAULT_BACKBONE = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
# The quicker one first, since a rewrite that it refuses goes no further.
DEFAULT_ENTAILMENT = "cross-encoder/nli-MiniLM2-L6-H768,cross-encoder/nli-deberta-v3-base"

# How much of the model now being downloaded has arrived.
download_progress = {"done": 0.0}


def backbone_name() -> str:
    return os.environ.get("PREFER_BACKBONE_MODEL") or DEFAULT_BACKBONE


def entailment_names() -> list[str]:
    names = os.environ.get("PREFER_ENTAILMENT_MODELS") or DEFAULT_ENTAILMENT
    return [name.strip() for name in names.split(",")]


def layers_file() -> Path:
    shipped = files("paraphrase_engine.sentences") / "default.safetensors"
    return Path(os.environ.get("PREFER_KEEP_LAYERS") or str(shipped))


def model_names() -> list[str]:
    return [backbone_name(), *entailment_names()]


def models_downloaded() -> bool:
    return all(map(downloaded_model, model_names()))


def noting_progress(progress: Progress) -> Progress:
    """Also keeps a download's progress, to tell a student who asks for a rewrite meanwhile."""

    def note(stage: str, done: float) -> None:
        download_progress["done"] = done
        progress(stage, done)

    return note


@cache
def loaded_rewriter() -> "Rewriter":
    from paraphrase_engine.sentences.backbone import Backbone
    from paraphrase_engine.sentences.entailment import Entailment
    from paraphrase_engine.sentences.rewriter import Rewriter, load_layers

    # First, because they are read in full precision: the backbone then reuses the memory.
    entailments = [Entailment(fetch_model(name)) for name in entailment_names()]
    backbone = Backbone(fetch_model(backbone_name()))
    return Rewriter(backbone, load_layers(layers_file(), backbone), entailments)


def prepared_rewriter() -> "Rewriter":
    """For commands: builds and downloads what it needs first, with progress on stderr."""
    prepare_library()
    with console_progress() as progress:
        for name in model_names():
            fetch_model(name, progress)
        progress("Loading the models", 0)
        return loaded_rewriter()
