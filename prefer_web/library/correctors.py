"""This process's correctors. Importing this module loads no model, and not torch."""

from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings

from paraphrase_engine.inference.loader import Loader
from prefer_web.library.access import console_progress
from prefer_web.library.chat_server import chat_server
from prefer_web.library.suggesters import loaded_models

if TYPE_CHECKING:
    from paraphrase_engine.corrections.corrector import Corrector
    from paraphrase_engine.phrases.models import Models


@lru_cache(maxsize=2)
def _quick(models: "Models", weights_file: Path | None) -> "Corrector | None":
    from paraphrase_engine.corrections.corrector import Corrector
    from paraphrase_engine.corrections.detector import Reader
    from paraphrase_engine.corrections.models import suitable_weights

    weights = suitable_weights(models.snapshots["gap_filler"], weights_file)
    return Corrector(Reader(models.gap_filler.bert), weights) if weights else None


def quick_corrector() -> "Corrector | None":
    """On the look-ups' own RoBERTa. None until that has loaded, or if no weights suit it."""
    models = loaded_models()
    return _quick(models, settings.CORRECTION_WEIGHTS) if models else None


def correction_models(*, quick: bool = False) -> dict[str, str]:
    reader = {"reader": settings.PHRASE_MODELS["gap_filler"]}
    return reader if quick else reader | {"backbone": settings.BACKBONE_MODEL}


def prepared_corrector(*, quick: bool = False) -> "Corrector":
    """For commands: downloads what it needs first, with progress on stderr."""
    from paraphrase_engine.corrections.models import load_corrector

    build = partial(load_corrector, weights_file=settings.CORRECTION_WEIGHTS)
    device = settings.PHRASE_DEVICE if quick else settings.SENTENCE_DEVICE
    with console_progress() as progress:
        corrector = Loader(correction_models(quick=quick), build, device).load(progress)
    return replace(corrector, server=chat_server())
