"""An entailment model reads the writer's words, and then the same words with an edit made."""

from collections.abc import Sequence
from pathlib import Path

from paraphrase_engine.english.spans import shared_start
from paraphrase_engine.errors import InputError
from paraphrase_engine.inference.devices import Backend
from paraphrase_engine.inference.entailment import Entailment, Reading
from paraphrase_engine.phrases.signals.names import Meaning, Probe, Signals, States

_MOST_TOKENS = 120


class Comparer:
    def __init__(self, folder: Path, backend: Backend) -> None:
        self.model = Entailment(folder, backend, _MOST_TOKENS)
        if self.model.network is None:
            raise InputError(f"The model in {folder} is neither a RoBERTa nor a DeBERTa v3.")
        self._layers = [len(self.model.network.layers) * third // 3 for third in (1, 2, 3)]

    def compare(self, original: str, edited: Sequence[str]) -> list[tuple[Signals, States]]:
        """For each edited text, the model's verdict and its states at the change."""
        return [
            ({name: each.log_odds.get(name, 0) for name in Meaning}, _at_the_change(each))
            for each in self.model.read([(original, text) for text in edited], self._layers)
        ]


def _at_the_change(reading: Reading) -> States:
    """Mean states of the tokens that go, and of those that come: at least one of each."""
    tokens, sides = reading.encoding.tokens, reading.encoding.sequence_ids
    old, new = ([n for n, side in enumerate(sides) if side == each] for each in (0, 1))
    typed, edited = [tokens[n] for n in old], [tokens[n] for n in new]
    spare = min(len(old), len(new)) - 1
    start = min(spare, shared_start(typed, edited))
    end = min(spare - start, shared_start(typed[::-1], edited[::-1]))
    return {
        name: reading.states[side[start : len(side) - end]].mean(0).flatten().cpu().numpy()
        for name, side in ((Probe.OLD_WORDS, old), (Probe.NEW_WORDS, new))
    }
