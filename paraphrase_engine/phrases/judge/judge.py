"""The chance that a candidate is usable in its sentence, and the order in which to list it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from paraphrase_engine.phrases.candidates.pool import Candidate
from paraphrase_engine.phrases.judge.ranker import Ranker
from paraphrase_engine.phrases.signals.names import Signals
from paraphrase_engine.phrases.slot import Slot


@dataclass(frozen=True)
class Judge:
    # Each turns some of the models' states into one more signal. Its last weight is the bias.
    probes: Mapping[str, np.ndarray]
    usable: Ranker
    # Of the words that would do, people think of some far sooner than of others.
    favoured: Ranker

    def judged(self, slot: Slot, candidates: Sequence[Candidate]) -> list[Candidate]:
        """With the log-odds of being usable, best first."""
        rows = [each.signals | self._probed(each) for each in candidates]
        judged = [
            replace(each, log_odds=odds)
            for each, odds in zip(candidates, self.usable.log_odds(rows).tolist(), strict=True)
        ]
        # People were asked only about single words.
        if len(slot.words) > 1:
            return sorted(judged, key=lambda each: -each.log_odds)
        for each, odds in zip(judged, self.favoured.log_odds(rows).tolist(), strict=True):
            each.named_odds = odds
        return sorted(judged, key=lambda each: -each.log_odds - each.named_odds)

    def _probed(self, candidate: Candidate) -> Signals:
        return {
            name: float(candidate.states[name] @ weights[:-1] + weights[-1])
            for name, weights in self.probes.items()
        }
