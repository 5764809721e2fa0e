"""The starter library, which the first start builds."""

from filelock import Timeout

from paraphrase_engine.errors import InputError
from paraphrase_engine.library.builds.request import Request
from paraphrase_engine.library.builds.runner import build_here
from paraphrase_engine.library.records import Description, Register
from paraphrase_engine.library.store import Entry, Store, source_name
from paraphrase_engine.progress import Progress, no_progress

STARTER = {
    "meteor": Description(
        "Meteor paraphrase table",
        "meteor",
        "LGPL 2.1",
        "Michael Denkowski and Alon Lavie, Carnegie Mellon University",
    ),
    "wordnet": Description(
        "WordNet 3.0",
        "wordnet",
        "WordNet 3.0 licence",
        "Princeton University",
        register=Register.DICTIONARY,
        edition=2,
    ),
    "cedict": Description(
        "CC-CEDICT",
        "cedict",
        "CC BY-SA 4.0",
        "MDBG and the CC-CEDICT contributors",
        ("zh-hans", "zh-hant"),
        edition=2,
    ),
    "sotu": Description(
        "State of the Union addresses",
        "text",
        "Public domain",
        "Gerhard Peters and John T. Woolley, The American Presidency Project",
        register=Register.SPEECH,
    ),
}


def own_source_name(text: str) -> str:
    """The name for a source that an admin adds."""
    name = source_name(text)
    if name in STARTER:
        raise InputError(f"The name {name} belongs to the starter library. Choose another.")
    return name


def _build(store: Store, name: str, progress: Progress) -> None:
    label = f"Starter library, {list(STARTER).index(name) + 1} of {len(STARTER)}, {name}"

    def report(stage: str, done: float) -> None:
        progress(f"{label}: {stage.lower() or 'reading'}", done)

    # A new edition of a source that an admin switched off stays off.
    build_here(store, Request(name), report, enable=name not in store.manifest().sources)


def _is_outdated(store: Store, name: str, entry: Entry) -> bool:
    """Any kept version counts, so that an admin's roll-back stands."""
    try:
        editions = [store.source(name, each).description.edition for each in entry.versions]
    except InputError:  # The admin is shown the damage.
        return False
    return max(editions) < STARTER[name].edition


def missing_starter_sources(store: Store) -> list[str]:
    """Those never built here, or only from an earlier recipe. One that was removed stays so."""
    manifest = store.manifest()
    return [
        name
        for name in STARTER
        if name not in manifest.last_versions
        or (name in manifest.sources and _is_outdated(store, name, manifest.sources[name]))
    ]


def ensure_starter(store: Store, progress: Progress = no_progress) -> None:
    """Build what is missing. A second caller waits for the first, and repeats nothing."""
    if not missing_starter_sources(store):
        return
    lock = store.lock("starter")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        progress("Waiting for another process to build the starter library", 0)
        lock.acquire()
    try:
        for name in missing_starter_sources(store):
            _build(store, name, progress)
    finally:
        lock.release()
