"""This process's rewriter. Importing this module loads no model, and not torch."""

from functools import cache
from typing import TYPE_CHECKING

from django.conf import settings

from paraphrase_engine.inference.downloads import fetch_model
from paraphrase_engine.progress import Progress
from prefer_web.library.access import console_progress, prepare_library

if TYPE_CHECKING:
    from paraphrase_engine.sentences.rewriter import Rewriter

# How much of the model now being downloaded has arrived.
download_progress = {"done": 0.0}


def model_names() -> list[str]:
    return [settings.BACKBONE_MODEL, *settings.ENTAILMENT_MODELS]


def download_models(progress: Progress) -> None:
    """Also keeps the progress, to tell a student who asks for a rewrite meanwhile."""

    def note(stage: str, done: float) -> None:
        download_progress["done"] = done
        progress(stage, done)

    for name in model_names():
        fetch_model(name, note)


@cache
def loaded_rewriter() -> "Rewriter":
    from paraphrase_engine.inference.entailment import Entailment
    from paraphrase_engine.sentences.drafts.backbone import Backbone
    from paraphrase_engine.sentences.rewriter import Rewriter, load_layers

    # First, because they are read in full precision: the backbone then reuses the memory.
    entailments = [Entailment(fetch_model(name)) for name in settings.ENTAILMENT_MODELS]
    backbone = Backbone(fetch_model(settings.BACKBONE_MODEL))
    return Rewriter(backbone, load_layers(settings.KEEP_LAYERS, backbone), entailments)


def prepared_rewriter() -> "Rewriter":
    """For commands: builds and downloads what it needs first, with progress on stderr."""
    prepare_library()
    with console_progress() as progress:
        download_models(progress)
        progress("Loading the models", 0)
        return loaded_rewriter()
