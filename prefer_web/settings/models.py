"""Which models and weights the workers load."""

import os
from importlib.resources import files
from pathlib import Path

# Each is a Hugging Face name or a folder; the pages in docs/methods say what each does.
PHRASE_MODELS = {
    role: os.environ.get(f"PREFER_PHRASE_{role.upper()}_MODEL") or name
    for role, name in {
        "gap_filler": "FacebookAI/roberta-base",
        "infiller": "google-t5/t5-base",
        "echo": "google-t5/t5-small",
        "similarity": "sentence-transformers/all-MiniLM-L6-v2",
        "entailment": "cross-encoder/nli-MiniLM2-L6-H768",
    }.items()
}
BACKBONE_MODEL = os.environ.get("PREFER_BACKBONE_MODEL") or "HuggingFaceTB/SmolLM2-1.7B-Instruct"
# The quicker one first, since a rewrite that it refuses goes no further.
ENTAILMENT_MODELS = [
    name.strip()
    for name in (
        os.environ.get("PREFER_ENTAILMENT_MODELS")
        or "cross-encoder/nli-MiniLM2-L6-H768,cross-encoder/nli-deberta-v3-base"
    ).split(",")
]
KEEP_LAYERS = Path(
    os.environ.get("PREFER_KEEP_LAYERS")
    or str(files("paraphrase_engine.sentences") / "default.safetensors")
)
