"""The whole of `context`, from lessons to look-ups, on tiny models."""

import json
import re

import numpy as np
import pytest

from paraphrase_engine.english.spans import Span
from paraphrase_engine.inference.snapshots import snapshots_of
from paraphrase_engine.phrases.candidates.pool import Candidate
from paraphrase_engine.phrases.judge.weights import Weights
from paraphrase_engine.phrases.models import Models
from paraphrase_engine.phrases.signals.names import Probe
from paraphrase_engine.phrases.suggester import Suggester
from paraphrase_engine.progress import no_progress
from paraphrase_engine.training.phrases import verdicts
from paraphrase_engine.training.phrases.fit import Ranking, Recipe, fit
from paraphrase_engine.training.phrases.judge import Example, fit_judge
from paraphrase_engine.training.phrases.lessons import from_suggestions
from paraphrase_engine.training.phrases.memory import remembering
from paraphrase_engine.training.phrases.negatives import spoilt
from paraphrase_engine.training.phrases.trainer import Sizes, Trainer
from tests.support.phrases import ask, marked, slot

INPUTS = frozenset({"signal", "good"})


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


def test_the_judge_learns_calibrated_chances_from_the_models_states():
    chance = np.random.default_rng(0)
    kinds = [Candidate("", "", {}, states=dict.fromkeys(Probe, np.full(8, n, "f"))) for n in (0, 1)]
    examples = [
        Example(str(n // 2), Span(0, 1), kinds[n % 2], chance.random() < (0.1, 0.8)[n % 2])
        for n in range(2000)
    ]
    judged = fit_judge(examples, Weights.load().judge.favoured)[0].judged(
        slot("A [big dog]."), kinds
    )
    assert [each.chance for each in judged] == pytest.approx([0.8, 0.1], abs=0.05)


@pytest.mark.parametrize(
    ("text", "phrase", "tail", "faults"),
    [
        ("It [depends] on luck.", "relies", "on", r"rely|relies (at|by|from|of|with)"),
        ("It is [a big dog].", "a large dog", "", r"large dog"),
        ("It is [sometimes big].", "sometimes huge", "", r"huge"),
    ],
)
def test_a_spoilt_candidate_has_one_fault(text, phrase, tail, faults):
    made = spoilt(place := slot(text), [Candidate(phrase, tail, {})])
    assert made and all(re.fullmatch(faults, each.wording(place)) for each in made)


def test_verdicts_are_found_by_their_sentences_hash_and_no_test_sentence_is_trained_on(tmp_path):
    (corpus := tmp_path / "essays.jsonl").write_text('{"text": "Hello. It is big."}')
    sentence, large, tall = map(verdicts.short_hash, ("It is big.", "large", "tall"), (10, 5, 5))
    (path := tmp_path / "verdicts").write_text(f"{sentence} 6 9 +{large} -{tall}\n0 1 2 +{tall}")
    (found,) = verdicts.hashed_verdicts(path, [corpus])
    assert found.span.of(found.text) == "big"
    assert list(map(found.on, ("Large", "tall", "huge"))) == [True, False, None]
    training, test = (
        {line.split()[0] for line in each.read_text().splitlines()}
        for each in (verdicts.TRAINING, verdicts.TEST)
    )
    assert test and training.isdisjoint(test)


def test_trained_weights_trust_what_the_verdicts_passed(library_of, tiny_phrase_models, tmp_path):
    library = library_of({"big": {"large": 0.6, "huge": 0.3, "enormous": 0.05}})
    lines = [
        {"text": f"{n:02} is a big problem.", "start": 8, "end": end, "gold": {gold: 1}}
        for n, (end, gold) in enumerate([(11, "enormous")] * 24 + [(19, "enormous problem")] * 2)
    ]
    (path := tmp_path / "train.jsonl").write_text("\n".join(map(json.dumps, lines)))
    models = Models.load(snapshots_of(tiny_phrase_models))
    passed = {verdicts.short_hash(w): w == "enormous" for w in ("large", "huge", "enormous")}
    labelled = [verdicts.Verdicts(line["text"], Span(8, 11), passed) for line in lines[:24]]
    with remembering(models, tmp_path / "cache") as cached:
        sizes = Sizes(bare_words=1, bare_phrases=1)
        trainer = Trainer(library, cached, from_suggestions(path), [], sizes, no_progress)
        trainer.train(labelled).save(tmp_path)
    suggester = Suggester(library, models, Weights.load(tmp_path))
    scores = {s.text: s.score for s in ask(suggester, "It is a [big] problem.").suggestions}
    assert scores["enormous"] > 0.5 > scores.get("large", 0)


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
