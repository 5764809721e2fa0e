import pytest

from paraphrase_engine.library.store import Store
from tests.support.library import add_source


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "library")


@pytest.fixture
def library_of(store):
    def library_of(paraphrases=None, **contents):
        add_source(store, paraphrases=paraphrases, **contents)
        return store.current()

    return library_of
