"""Builds on real `library` workers, which write to the library that the whole session shares."""

import shutil
from contextlib import contextmanager

from prefer_web.library.access import library_store
from prefer_web.library.models import uploads_dir


@contextmanager
def shared_store():
    """Afterwards, the sources and blocks that the test added are gone again."""
    store = library_store()
    before = store.manifest()
    try:
        yield store
    finally:
        after = store.manifest()
        for name in after.sources.keys() - before.sources.keys():
            store.remove(name)
        for phrase in set(after.blocked) - set(before.blocked):
            store.unblock(phrase)
        store.sweep()
        shutil.rmtree(uploads_dir(), ignore_errors=True)
