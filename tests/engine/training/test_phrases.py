"""The whole of `context`, from lessons to look-ups, on tiny models."""

import json

import numpy as np
import pytest

from paraphrase_engine.inference.snapshots import snapshots_of
from paraphrase_engine.phrases.judge.weights import Weights
from paraphrase_engine.phrases.models import Models
from paraphrase_engine.phrases.signals.names import Inputs
from paraphrase_engine.phrases.suggester import Suggester
from paraphrase_engine.progress import no_progress
from paraphrase_engine.training.phrases.fit import Ranking, Recipe, fit
from paraphrase_engine.training.phrases.lessons import from_suggestions
from paraphrase_engine.training.phrases.memory import remembering
from paraphrase_engine.training.phrases.trainer import Sizes, Trainer
from tests.support.phrases import ask, marked, wordings

INPUTS = Inputs(optional=frozenset({"signal", "good"}))


def test_a_ranker_learns_calibrated_chances():
    chance = np.random.default_rng(0)
    rows = [{"signal": 1.0}, {}, {}]
    rankings = [
        Ranking(rows, (chance.random(3) < [0.6, 0.1, 0.1]) * 1.0, True, [0, 1, 2])
        for _ in range(600)
    ]
    odds = fit(rankings, INPUTS, Recipe(networks=1, epochs=40, rate=0.02)).log_odds(rows)
    assert np.allclose(1 / (1 + np.exp(-odds)), [0.6, 0.1, 0.1], atol=0.06)


def test_a_row_that_nobody_judged_teaches_nothing():
    rows = [{"good": 1.0}, {}, {"good": 1.0}]
    rankings = [Ranking(rows, [1, 0, 0], True, judged=[0, 1])] * 100
    odds = fit(rankings, INPUTS, Recipe(networks=1, epochs=40, rate=0.02)).log_odds(rows)
    assert odds[2] > 2


def test_trained_weights_put_first_what_the_lessons_chose(library_of, tiny_phrase_models, tmp_path):
    library = library_of({"big": {"large": 0.6, "huge": 0.3, "enormous": 0.05}})
    lines = [
        {"text": f"{n:02} is a big problem.", "start": 8, "end": end, "gold": {gold: 1}}
        for n, (end, gold) in enumerate([(11, "enormous")] * 24 + [(19, "enormous problem")] * 2)
    ]
    (path := tmp_path / "train.jsonl").write_text("\n".join(map(json.dumps, lines)))
    models = Models.load(snapshots_of(tiny_phrase_models))
    with remembering(models, tmp_path / "cache") as cached:
        sizes = Sizes(bare_words=1, bare_phrases=1)
        Trainer(library, cached, from_suggestions(path), [], sizes, no_progress).train().save(
            tmp_path
        )
    suggester = Suggester(library, models, Weights.load(tmp_path))
    assert wordings(suggester, "It is a [big] problem.")[0] == "enormous"


@pytest.mark.parametrize(
    "text",
    [
        "We [find it] on <mask>",
        "𠮷" * 300 + " [big] " + "👍" * 300,
        "\ud800 a [big \udc00 dog]",
        f"[{'x' * 90_000}]",
    ],
    ids=["special tokens", "many tokens", "surrogates", "an endless word"],
)
def test_the_models_cope_with_odd_text(library_of, tiny_phrase_models, text):
    suggester = Suggester(
        library_of({"big": {"large": 0.6}}), Models.load(snapshots_of(tiny_phrase_models))
    )
    answer = ask(suggester, text)
    assert (answer.selection, answer.library_only) == (marked(text)[1], False)
