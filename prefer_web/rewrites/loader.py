"""Loads the models in a thread, so that the worker can show that it is alive meanwhile."""

import threading
from concurrent.futures import Future

from prefer_web.rewrites.cores import spare_cores
from prefer_web.rewrites.engine import loaded_rewriter

_attempts: list[Future] = []


def _load(future: Future) -> None:
    try:
        # Loading cannot adjust as it goes, and mostly waits for the disk.
        spare_cores().use(1)
        future.set_result(loaded_rewriter())
    except Exception as error:
        _attempts.clear()
        future.set_exception(error)


def loading_rewriter() -> Future:
    """The same future every time, unless loading failed."""
    if _attempts:
        return _attempts[0]
    future: Future = Future()
    _attempts.append(future)
    # An executor's thread would hold up Ctrl+C until the models had loaded.
    threading.Thread(target=_load, args=[future], daemon=True).start()
    return future
