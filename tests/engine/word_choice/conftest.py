import pytest

from paraphrase_engine.library.store import Store
from tests.support.word_choice import build_word_library


@pytest.fixture(scope="package")
def library(tmp_path_factory):
    build_word_library(store := Store(tmp_path_factory.mktemp("library")))
    return store.current()
