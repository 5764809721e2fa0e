"""Fits the detector's head. RoBERTa is frozen, so it reads each sentence once."""

from collections.abc import Sequence
from random import Random

import torch
from torch import Tensor
from torch.nn import functional

from paraphrase_engine.corrections.detector import Fault, Head
from paraphrase_engine.english.spans import TOKEN
from paraphrase_engine.progress import Progress
from paraphrase_engine.training.corrections.corruptions import Corrupted
from paraphrase_engine.training.corrections.texts import Marked

EPOCHS, BATCH, LEARNING_RATE = 5, 24, 1.5e-3
UNKNOWN = -1


def labels(example: Corrupted | Marked) -> Tensor:
    """(tokens, faults). People marked where a mistake is, and not of which kind."""
    found = torch.zeros(len(TOKEN.findall(example.text)), len(Fault))
    if isinstance(example, Marked):
        wrong = torch.tensor(example.wrong)
        found[wrong] = UNKNOWN
        found[wrong, Fault.ANY] = 1
    else:
        for mend, fault in example.mends.items():
            found[mend.first : mend.first + 1, [Fault.ANY, fault]] = 1
    return found


def fit_head(states: Sequence[Tensor], targets: Sequence[Tensor], progress: Progress) -> Head:
    torch.manual_seed(0)
    random, order = Random(0), list(range(len(states)))
    sample = torch.cat(list(states[:: len(states) // 1000 + 1])).float()
    head = Head(sample.shape[1])
    head.mean, head.spread = sample.mean(0), sample.std(0).clamp_min(0.05)
    starts = range(0, len(order), BATCH)
    optimiser = torch.optim.AdamW(head.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, LEARNING_RATE, total_steps=EPOCHS * len(starts), pct_start=0.1
    )
    for epoch in range(EPOCHS):
        progress("Fitting the detector", epoch / EPOCHS)
        random.shuffle(order)
        for start in starts:
            batch = order[start : start + BATCH]
            target = torch.cat([targets[n] for n in batch])
            loss = functional.binary_cross_entropy_with_logits(
                head([states[n] for n in batch]), target.clamp_min(0), (target != UNKNOWN).float()
            )
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
    return head.eval()
