"""The training loop for either backbone: seeded, and resumable at any checkpoint."""

import math
import random
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import torch
from tqdm import tqdm

from paraphrase_engine.errors import InputError
from paraphrase_engine.sentences.keep import checkpoints
from paraphrase_engine.sentences.keep.settings import TrainingSettings

CHECKPOINT_SECONDS = 60
BATCHES_SORTED_TOGETHER = 50
# Epochs in a row that may fail to raise the development score.
PATIENCE = 2


def resume_file(output: Path) -> Path:
    return output.with_suffix(".resume.safetensors")


def _batches(lengths: Sequence[int], size: int, seed: str) -> list[list[int]]:
    """Shuffled batches, each of examples of about one length, so that little is padding."""
    shuffler = random.Random(seed)
    order = shuffler.sample(range(len(lengths)), len(lengths))
    pool = size * BATCHES_SORTED_TOGETHER
    for start in range(0, len(order), pool):
        order[start : start + pool] = sorted(order[start : start + pool], key=lengths.__getitem__)
    batches = [order[start : start + size] for start in range(0, len(order), size)]
    shuffler.shuffle(batches)
    return batches


def _resume(model: Any, optimiser: torch.optim.Optimizer, path: Path, run: dict) -> dict:
    """Restore a run, and return its notes."""
    tensors, settings, notes = checkpoints.load(path)
    if not settings.backbone_digest:  # As in format 1.
        settings = replace(settings, backbone_digest=model.settings.backbone_digest)
    if settings != model.settings or notes["run"] != run:
        raise InputError(f"{path} is from a run with other data or settings. Use another --output.")
    model.load_state_dict({name: tensors.pop(name) for name in model.state_dict()})
    state = optimiser.state_dict()
    for name, tensor in tensors.items():
        number, part = name.split("/")
        state["state"].setdefault(int(number), {})[part] = tensor
    optimiser.load_state_dict(state)
    return notes


def _epochs_since_best(scores: Sequence[float]) -> int:
    return len(scores) - 1 - scores.index(max(scores)) if scores else 0


def _save(model: Any, optimiser: torch.optim.Optimizer, output: Path, **notes: Any) -> None:
    moments = {
        f"{number}/{part}": tensor
        for number, parts in optimiser.state_dict()["state"].items()
        for part, tensor in parts.items()
    }
    scores = notes["scores"]
    if not scores or (notes["epochs"] == len(scores) and not _epochs_since_best(scores)):
        checkpoints.save(output, model.state_dict(), model.settings, **notes)
    checkpoints.save(resume_file(output), model.state_dict() | moments, model.settings, **notes)


def train(
    model: Any,
    examples: Sequence,
    length: Callable[[Any], int],
    settings: TrainingSettings,
    output: Path,
    score: Callable[[Any], float] | None = None,
    *,
    fading: bool = False,
) -> list[float]:
    """Minimise `model.loss(batch)`, and return each step's loss. Run again, it carries on.

    With a development `score`, the best epoch is kept, and training ends when it stops rising.
    A `fading` learning rate falls evenly to nothing.
    """
    optimiser = torch.optim.Adam(model.parameters(), settings.learning_rate, fused=True)
    lengths = [length(example) for example in examples]
    run = asdict(settings) | {"examples": len(examples), "length": sum(lengths)}
    per_epoch = math.ceil(len(examples) / settings.batch_size)
    steps = per_epoch * run.pop("epochs")
    saved = resume_file(output)
    notes = _resume(model, optimiser, saved, run) if saved.exists() else {}
    done, scores = notes.get("step", 0), notes.get("scores", []) if score else []
    # Vanishing probabilities otherwise send the CPU down its slow path.
    torch.set_flush_denormal(True)
    saved_at, average, losses = time.monotonic(), None, []
    model.train()
    progress = tqdm(range(done, steps), "Training", steps, initial=done, mininterval=2)
    for step in progress:
        if _epochs_since_best(scores) >= PATIENCE:
            break
        epoch, place = divmod(step, per_epoch)
        if place == 0 or step == done:
            batches = _batches(lengths, settings.batch_size, f"{settings.seed}/{epoch}")
        # Dropout then depends on the step alone, so a resumed run equals an unbroken one.
        torch.manual_seed(settings.seed * 10**9 + step)
        loss = model.loss([examples[number] for number in batches[place]])
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.param_groups[0]["lr"] = settings.learning_rate * (1 - fading * step / steps)
        optimiser.step()
        losses.append(loss.item())
        average = losses[-1] if average is None else 0.98 * average + 0.02 * losses[-1]
        progress.set_postfix(epoch=epoch + 1, loss=f"{average:.3f}", refresh=False)
        if place + 1 == per_epoch and score:
            scores += [0.0] * (epoch - len(scores)) + [score(model.eval())]
            progress.write(f"Epoch {epoch + 1}: development score {scores[-1]:.1f}", sys.stderr)
            model.train()
        if place + 1 == per_epoch or time.monotonic() - saved_at > CHECKPOINT_SECONDS:
            epochs = (step + 1) / per_epoch
            _save(model, optimiser, output, step=step + 1, epochs=epochs, run=run, scores=scores)
            saved_at = time.monotonic()
    model.eval()
    return losses
