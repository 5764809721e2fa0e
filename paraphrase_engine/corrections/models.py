"""Puts a corrector together from its pretrained models and its weights."""

import logging
from collections.abc import Mapping
from pathlib import Path

from paraphrase_engine.corrections.corrector import Corrector
from paraphrase_engine.corrections.detector import Reader
from paraphrase_engine.corrections.redrafter import Redrafter
from paraphrase_engine.corrections.weights import Weights
from paraphrase_engine.errors import InputError
from paraphrase_engine.inference.chat import ChatFormat
from paraphrase_engine.inference.devices import Backend
from paraphrase_engine.inference.networks.bert import Bert
from paraphrase_engine.inference.networks.llama import Llama
from paraphrase_engine.inference.snapshots import Snapshot

logger = logging.getLogger(__name__)


def load_redrafter(backbone: Snapshot, backend: Backend, model: Llama | None = None) -> Redrafter:
    return Redrafter(model or Llama(backbone.folder, backend), ChatFormat(backbone.folder))


def suitable_weights(reader: Snapshot, weights_file: Path | None) -> Weights | None:
    """For a worker, whose look-ups and rewrites go on without corrections."""
    try:
        return Weights.load(weights_file).checked(reader.digest)
    except InputError as mistake:
        logger.warning("Mistakes are not corrected. %s", mistake)
        return None


def load_corrector(
    snapshots: Mapping[str, Snapshot], backend: Backend, weights_file: Path | None = None
) -> Corrector:
    """`snapshots` has a "reader", and for more than the quick pass a "backbone"."""
    reader, backbone = snapshots["reader"], snapshots.get("backbone")
    weights = Weights.load(weights_file).checked(reader.digest)
    redrafter = load_redrafter(backbone, backend) if backbone else None
    return Corrector(Reader(Bert(reader.folder, backend)), weights, redrafter)
