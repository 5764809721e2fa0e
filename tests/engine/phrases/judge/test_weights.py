import shutil
from dataclasses import replace

import pytest
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

from paraphrase_engine.errors import InputError
from paraphrase_engine.phrases.judge.weights import SHIPPED, Weights
from paraphrase_engine.phrases.signals.names import LIBRARY, Form, Found


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SHIPPED, tmp_path / "weights")


def change(path, edit):
    with safe_open(path, "np") as file:
        about = file.metadata()
    save_file(load_file(path), path, edit(about))


def test_a_renamed_or_missing_signal_is_an_error():
    ranker, row = Weights.load().library, dict.fromkeys(LIBRARY.required, 0.0)
    assert ranker.log_odds([row, row | {Found.SYNONYM: 5}]).argmax() == 1
    with pytest.raises(ValueError, match=r"undeclared: \['synonyms'\]"):
        ranker.log_odds([row | {"synonyms": 5}])
    del row[Form.FREQUENCY]
    with pytest.raises(ValueError, match=r"missing.*frequency"):
        ranker.log_odds([row])


@pytest.mark.parametrize(
    ("field", "old", "new", "message"),
    [
        ("signals", ",synonym,", ",synonyms,", r"other signals.*\(synonyms\)"),
        ("declared", ",synonym,", ",", r"other signals.*\(synonym\)"),
        ("signals", ",synonym,", ",", "damaged"),
        ("models", "t5-base", "t5-large", "different trainings"),
        ("format", "2", "3", "newer release"),
    ],
)
def test_weights_that_do_not_match_are_refused_at_load(folder, field, old, new, message):
    change(folder / "final.safetensors", lambda a: a | {field: a[field].replace(old, new)})
    with pytest.raises(InputError, match=message):
        Weights.load(folder)


def test_a_missing_or_cut_file_is_named_as_such(folder):
    (folder / "library.safetensors").write_bytes(b"\0" * 20)
    for place in (folder, folder / "nowhere", folder / "final.safetensors"):
        with pytest.raises(InputError, match="missing or damaged"):
            Weights.load(place)


def test_a_model_counts_by_its_content_and_not_by_its_name():
    weights = Weights.load()
    copy = replace(weights.models["echo"], name="/models/echo", revision="")
    weights.check({**weights.models, "echo": copy})
    with pytest.raises(
        InputError, match=r"t5-small \(revision df1b051c\).*/models/echo.*ECHO_MODEL"
    ):
        weights.check({**weights.models, "echo": replace(copy, digest="0")})


def test_weights_of_the_first_format_still_load(folder):
    for path in folder.iterdir():
        change(path, lambda about: {"format": "1", "signals": about.get("signals", "")})
    weights = Weights.load(folder)
    assert (weights.final.names, weights.models) == (Weights.load().final.names, {})


def test_the_digest_follows_the_values(folder):
    weights = Weights.load()
    weights.save(folder)
    assert Weights.load(folder).digest == weights.digest
    doubled = {name: 2 * values for name, values in weights.final.weights.items()}
    assert replace(weights, final=replace(weights.final, weights=doubled)).digest != weights.digest
