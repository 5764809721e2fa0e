"""Every source and its state, for admins. A damaged source is listed too, so it can be removed."""

from dataclasses import dataclass

from paraphrase_engine.errors import InputError
from paraphrase_engine.library.records import Description
from paraphrase_engine.library.store import Manifest, Store


@dataclass(frozen=True)
class Version:
    number: int
    size: int
    description: Description
    damaged: bool
    # Of its sentences, if it has any.
    register: str = ""


@dataclass(frozen=True)
class Listing:
    name: str
    enabled: bool
    current: Version
    # Newest first.
    versions: tuple[Version, ...]
    holders: tuple[str, ...]


def _version(store: Store, name: str, number: int) -> Version:
    try:
        source = store.source(name, number)
    except InputError:
        return Version(number, 0, Description(name, ""), damaged=True)
    register = source.register if source.holds("examples") else ""
    return Version(number, source.size, source.description, damaged=False, register=register)


def _listing(store: Store, manifest: Manifest, name: str) -> Listing:
    entry = manifest.entry(name)
    versions = {number: _version(store, name, number) for number in reversed(entry.versions)}
    holders = tuple(manifest.holders(name))
    return Listing(name, entry.enabled, versions[entry.current], (*versions.values(),), holders)


def overview(store: Store) -> list[Listing]:
    manifest = store.manifest()
    return [_listing(store, manifest, name) for name in sorted(manifest.sources)]
