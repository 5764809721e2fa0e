"""Which models and weights the workers load, and where they run. See docs/models.md."""

import os
import re
from importlib.resources import files
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured


def _device(setting: str, default: str) -> str:
    device = os.environ.get(setting, "").strip().lower() or default
    if not re.fullmatch(r"auto|cpu|cuda(:\d\d?)?", device):
        raise ImproperlyConfigured(f"{setting} must be auto, cpu, cuda, or a card such as cuda:1.")
    return device


def _path(setting: str) -> Path | None:
    given = os.environ.get(setting)
    return Path(given).expanduser() if given else None


# Look-ups are quick enough on a CPU, and each worker would hold its own copy on the card.
PHRASE_DEVICE = _device("PREFER_PHRASE_DEVICE", "cpu")
SENTENCE_DEVICE = _device("PREFER_SENTENCE_DEVICE", "auto")

# Each is a Hugging Face name, name@revision, or a folder.
PHRASE_MODELS = {
    role: os.environ.get(f"PREFER_PHRASE_{role.upper()}_MODEL") or name
    for role, name in {
        "gap_filler": "FacebookAI/roberta-base",
        "entailment": "cross-encoder/nli-deberta-v3-xsmall",
    }.items()
}
PHRASE_WEIGHTS = _path("PREFER_PHRASE_WEIGHTS")
CORRECTION_WEIGHTS = _path("PREFER_CORRECTION_WEIGHTS")
COACH_MODEL = os.environ.get("PREFER_COACH_MODEL") or "sentence-transformers/all-MiniLM-L6-v2"
BACKBONE_MODEL = os.environ.get("PREFER_BACKBONE_MODEL") or "HuggingFaceTB/SmolLM2-1.7B-Instruct"
ENTAILMENT_MODEL = os.environ.get("PREFER_ENTAILMENT_MODEL") or "cross-encoder/nli-deberta-v3-base"
ADAPTER = _path("PREFER_ADAPTER")
REWRITE_WEIGHTS = _path("PREFER_REWRITE_WEIGHTS")
KEEP_LAYERS = Path(
    os.environ.get("PREFER_KEEP_LAYERS")
    or str(files("paraphrase_engine.sentences") / "default.safetensors")
)
