import pytest

from paraphrase_engine.errors import InputError
from paraphrase_engine.phrases.answers import Method
from prefer_web.library import suggesters
from prefer_web.library.access import library_store
from tests.support.library import add_source, skip_starter
from tests.support.phrases import ask


@pytest.fixture(autouse=True)
def models(settings, tmp_path, monkeypatch, tiny_phrase_models, tiny_phrase_weights):
    """The settings name folders, which a call of this fixture fills."""
    monkeypatch.setattr(suggesters, "LOADING_PATIENCE_SECONDS", 120)
    settings.LIBRARY_DIR, settings.PHRASE_WEIGHTS = tmp_path / "library", tiny_phrase_weights
    settings.PHRASE_MODELS = {role: str(tmp_path / role) for role in tiny_phrase_models}
    skip_starter(library_store())
    add_source(library_store(), "one", paraphrases={"big": {"large": 0.3}})
    return lambda: [(tmp_path / role).symlink_to(at) for role, at in tiny_phrase_models.items()]


def library_only():
    return ask(suggesters.current_suggester(), "A [big] dog.").library_only


def test_a_worker_takes_up_the_models_when_they_arrive(models):
    assert library_only()
    models()
    suggesters.phrase_loader().retry()
    assert not library_only()
    assert suggesters.current_suggester() is suggesters.current_suggester()


def test_weights_of_other_models_are_refused_but_training_may_go_on(models, settings):
    models()
    settings.PHRASE_WEIGHTS = None
    assert library_only()
    assert "weights were fitted with" in suggesters.phrase_loader().status.note
    with pytest.raises(InputError, match="weights were fitted with"):
        suggesters.prepared_suggester(Method.CONTEXT)
    assert set(suggesters.prepared_models().snapshots) == set(settings.PHRASE_MODELS)


def test_missing_weights_are_reported_and_the_library_answers(models, settings, tmp_path):
    models()
    settings.PHRASE_WEIGHTS = tmp_path / "missing"
    assert library_only()
    assert "missing or damaged" in suggesters.phrase_loader().status.note


def test_a_study_that_froze_todays_models_shares_them(settings):
    settings.PHRASE_MODELS = {"gap_filler": "FacebookAI/roberta-base"}
    frozen = {"gap_filler": "FacebookAI/roberta-base@e2da8e2f811d1448a5b465c236feacd80ffbac7b"}
    assert suggesters.phrase_loader(frozen) is suggesters.phrase_loader()
    assert suggesters.phrase_loader({"gap_filler": "maker/other"}) is not suggesters.phrase_loader()


def test_a_study_whose_models_no_weights_suit_gets_todays(models, settings):
    models()
    frozen = {"entailment": settings.PHRASE_MODELS["gap_filler"]}
    assert suggesters.loaded_models(frozen) is suggesters.loaded_models() is not None


def test_so_does_a_study_that_froze_a_model_which_look_ups_no_longer_use(models, settings):
    models()
    frozen = settings.PHRASE_MODELS | {"echo": "maker/gone"}
    assert suggesters.loaded_models(frozen) is suggesters.loaded_models() is not None
