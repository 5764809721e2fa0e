import pytest

from paraphrase_engine.library.builds.pipeline import write_source
from paraphrase_engine.library.builds.request import Request
from paraphrase_engine.library.store import Store


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "library")


@pytest.fixture
def saved(tmp_path):
    """saved(content, ...): paths of files whose names say nothing about their format."""

    def saved(*contents):
        paths = [tmp_path / f"file{number}" for number in range(1, len(contents) + 1)]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return tuple(map(str, paths))

    return saved


@pytest.fixture
def load(store, saved):
    """load(content, ..., **options): a library of one source, built in this process."""

    def load(*contents, **options):
        with store.workspace() as folder:
            store.publish("new", write_source(Request("new", saved(*contents), **options), folder))
        return store.open(["new"])

    return load
