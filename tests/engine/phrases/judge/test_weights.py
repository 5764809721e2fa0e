import shutil
from dataclasses import replace

import pytest
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

from paraphrase_engine.errors import InputError
from paraphrase_engine.phrases.judge.weights import SHIPPED, Weights


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SHIPPED, tmp_path / "weights")


def change(path, edit):
    with safe_open(path, "np") as file:
        about = file.metadata()
    save_file(load_file(path), path, edit(about))


@pytest.mark.parametrize(
    ("field", "old", "new", "message"),
    [
        ("signals", ",synonym,", ",synonyms,", r"other signals.*\(synonyms\)"),
        ("signals", ",synonym,", ",", "damaged"),
        ("models", "roberta-base", "roberta-large", "different trainings"),
        ("format", "3", "2", "another release"),
    ],
)
def test_weights_that_do_not_match_are_refused_at_load(folder, field, old, new, message):
    change(folder / "usable.safetensors", lambda a: a | {field: a[field].replace(old, new)})
    with pytest.raises(InputError, match=message):
        Weights.load(folder)


def test_a_missing_or_cut_file_is_named_as_such(folder):
    (folder / "library.safetensors").write_bytes(b"\0" * 20)
    for place in (folder, folder / "nowhere", folder / "usable.safetensors"):
        with pytest.raises(InputError, match="missing or damaged"):
            Weights.load(place)


def test_a_model_counts_by_its_content_and_not_by_its_name():
    weights = Weights.load()
    copy = replace(weights.models["gap_filler"], name="/models/own", revision="")
    weights.check({**weights.models, "gap_filler": copy})
    with pytest.raises(
        InputError, match=r"roberta-base \(revision e2da8e2f\).*/models/own.*GAP_FILLER_MODEL"
    ):
        weights.check({**weights.models, "gap_filler": replace(copy, digest="0")})


def test_the_digest_follows_the_values(folder):
    weights = Weights.load()
    weights.save(folder)
    assert Weights.load(folder).digest == weights.digest
    doubled = {name: 2 * values for name, values in weights.shortlist.weights.items()}
    assert (
        replace(weights, shortlist=replace(weights.shortlist, weights=doubled)).digest
        != weights.digest
    )
