"""Word alignment: Thot's Eflomal sampler in both directions, joined by grow-diag-final-and."""

from collections.abc import Callable, Sequence

import numpy as np
from thot.alignment import EflomalAlignmentModel
from thot.common import WordAlignmentMatrix

Sentences = Sequence[Sequence[str]]

# Sweeps of IBM Model 1, the HMM and the fertility model, for a corpus of REFERENCE_PAIRS or more.
SWEEPS = (2, 2, 4)
REFERENCE_PAIRS = 30_000
_MAX_SWEEP_FACTOR = 8


def _trained(
    sources: Sentences, targets: Sentences, report: Callable[[float], None]
) -> EflomalAlignmentModel:
    # A sampler needs more sweeps to settle on less text.
    factor = min(max(round((REFERENCE_PAIRS / len(sources)) ** 0.5), 1), _MAX_SWEEP_FACTOR)
    model = EflomalAlignmentModel()
    model.num_samplers = 1
    model.deterministic = True
    model.set_iterations(*(factor * sweeps for sweeps in SWEEPS))
    model.auto_iterations = False
    model.emit_training_alignments = True
    for source, target in zip(sources, targets, strict=True):
        model.add_sentence_pair(source, target)
    model.start_training()
    for sweep in range(factor * sum(SWEEPS)):
        report(sweep / (factor * sum(SWEEPS)))
        model.train()
    model.end_training()
    return model


def symmetrise(forward: WordAlignmentMatrix, backward: WordAlignmentMatrix) -> np.ndarray:
    if 1 in (forward.row_length, forward.column_length):
        # A glossary's entry: the one word is what all of the other side means.
        forward.set_all()
        return np.argwhere(forward.to_numpy())
    backward.transpose()
    forward.grow_diag_final_and(backward)
    return np.argwhere(forward.to_numpy())


def align(
    english: Sentences, foreign: Sentences, report: Callable[[float], None] = lambda done: None
) -> list[np.ndarray]:
    """For each pair of sentences, rows of (English position, foreign position)."""
    model = _trained(english, foreign, lambda done: report(done / 2))
    forward = [model.get_training_alignment(index)[1] for index in range(len(english))]
    del model
    model = _trained(foreign, english, lambda done: report(0.5 + done / 2))
    return [symmetrise(each, model.get_training_alignment(n)[1]) for n, each in enumerate(forward)]
