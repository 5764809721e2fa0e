"""The library's folder: source versions, and one manifest that says which of them serve.

manifest.json             replaced in one step, under a lock
sources/NAME/N.sqlite3    never changed once there
work/ID/                  a build's scratch files, locked by its process
"""

import json
import os
import re
import shutil
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from filelock import FileLock, Timeout

from paraphrase_engine.english.spans import phrase_key
from paraphrase_engine.errors import InputError
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.library.source import Source

MANIFEST_FORMAT = 1
KEPT_VERSIONS = 3
MAX_BLOCKED = 20_000
_NAME = re.compile(r"[a-z0-9][a-z0-9._-]{0,48}[a-z0-9]|[a-z0-9]")


@dataclass
class Entry:
    current: int
    versions: list[int]
    enabled: bool


@dataclass
class Manifest:
    sources: dict[str, Entry] = field(default_factory=dict)
    # Outlives a removed source, so that a name and a number always mean the same content.
    last_versions: dict[str, int] = field(default_factory=dict)
    pins: dict[str, dict[str, int]] = field(default_factory=dict)
    blocked: list[str] = field(default_factory=list)
    format: int = MANIFEST_FORMAT

    def entry(self, name: str) -> Entry:
        if name not in self.sources:
            known = ", ".join(sorted(self.sources)) or "none"
            raise InputError(f"No source is named {name!r}. Sources: {known}.")
        return self.sources[name]

    def holders(self, name: str, version: int | None = None) -> list[str]:
        """Who has pinned this source, or this version of it."""
        return sorted(
            holder
            for holder, pinned in self.pins.items()
            if name in pinned and version in (None, pinned[name])
        )

    def check_versions(self, versions: Mapping[str, int]) -> None:
        for name, version in versions.items():
            if version not in self.entry(name).versions:
                raise InputError(f"The source {name} no longer has version {version}.")


def source_name(text: str) -> str:
    """A name as it is stored. It becomes a folder, also on disks that ignore case."""
    name = "-".join(text.lower().split())
    if not _NAME.fullmatch(name):
        raise InputError(
            "A source's name has up to 50 characters: letters from a to z and digits, "
            "with dots, hyphens or underscores between them."
        )
    return name


def flush_to_disk(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


class Store:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._manifest_path = root / "manifest.json"
        self._current: tuple[bytes, Library] | None = None

    def _manifest_bytes(self) -> bytes:
        try:
            return self._manifest_path.read_bytes()
        except FileNotFoundError:
            return b"{}"

    def manifest(self) -> Manifest:
        stored = json.loads(self._manifest_bytes())
        if stored.get("format", 0) > MANIFEST_FORMAT:
            raise InputError("This library was written by a newer release of Prefer.")
        sources = {name: Entry(**entry) for name, entry in stored.get("sources", {}).items()}
        return Manifest(**{**stored, "sources": sources})

    def path_of(self, name: str, version: int) -> Path:
        return self.root / "sources" / name / f"{version}.sqlite3"

    def source(self, name: str, version: int) -> Source:
        return Source(name, version, self.path_of(name, version))

    def current(self) -> Library:
        """The enabled sources: the same object until the library changes. Call it per look-up."""
        state = self._manifest_bytes()
        if self._current is None or self._current[0] != state:
            self._current = (state, self.open())
        return self._current[1]

    def open(self, names: Sequence[str] | None = None) -> Library:
        """The named sources, enabled or not; by default, the enabled ones."""
        manifest = self.manifest()
        if names is None:
            names = [name for name, entry in manifest.sources.items() if entry.enabled]
        stored_names = map(source_name, names)
        return self.open_versions({name: manifest.entry(name).current for name in stored_names})

    def open_versions(self, versions: Mapping[str, int]) -> Library:
        """Exact versions, as `Library.versions` gave them, with today's block list."""
        manifest = self.manifest()
        manifest.check_versions(versions)
        return Library([self.source(*each) for each in sorted(versions.items())], manifest.blocked)

    def lock(self, name: str) -> FileLock:
        self.root.mkdir(parents=True, exist_ok=True)
        return FileLock(self.root / f"{name}.lock")

    @contextmanager
    def _changing(self) -> Iterator[Manifest]:
        with self.lock("manifest"):
            manifest = self.manifest()
            draft = self.root / "manifest.draft"
            try:
                yield manifest
                draft.write_text(json.dumps(asdict(manifest), indent=1), encoding="utf-8")
                flush_to_disk(draft)
                draft.replace(self._manifest_path)
            finally:
                draft.unlink(missing_ok=True)
                self._delete_unlisted()

    def _delete_unlisted(self) -> None:
        # Without a manifest, as in a half-copied folder, nothing is known to be litter.
        if not self._manifest_path.exists():
            return
        sources = self.manifest().sources.items()
        listed = {self.path_of(name, v) for name, entry in sources for v in entry.versions}
        for path in set(self.root.glob("sources/*/*.sqlite3")) - listed:
            # Windows keeps a file that a worker still has open; a later change deletes it.
            with suppress(OSError):
                path.unlink()
                path.parent.rmdir()

    def workspace_path(self, name: str) -> Path:
        return self.root / "work" / name

    @contextmanager
    def workspace(self) -> Iterator[Path]:
        """A scratch folder on the library's disk. If this process dies, `sweep` deletes it."""
        self.sweep()
        folder = self.workspace_path(uuid.uuid4().hex)
        owner = FileLock(folder / "owner.lock")
        with self.lock("manifest"):
            folder.mkdir(parents=True)
            owner.acquire()
        try:
            yield folder
        finally:
            owner.release()
            shutil.rmtree(folder, ignore_errors=True)

    def sweep(self) -> None:
        """Delete whatever killed builds left behind."""
        with self.lock("manifest"):
            self._delete_unlisted()
            for folder in self.root.glob("work/*"):
                with suppress(Timeout, FileNotFoundError):
                    with FileLock(folder / "owner.lock", timeout=0):
                        pass
                    shutil.rmtree(folder, ignore_errors=True)

    def publish(self, name: str, file: Path, *, enable: bool = True) -> int:
        """Move a finished file in as the source's current version, and return its number.

        Without `enable`, a new source starts switched off and an existing one stays as it is.
        """
        name = source_name(name)
        flush_to_disk(file)
        with self._changing() as manifest:
            version = manifest.last_versions[name] = manifest.last_versions.get(name, 0) + 1
            target = self.path_of(name, version)
            target.parent.mkdir(parents=True, exist_ok=True)
            file.replace(target)
            entry = manifest.sources.setdefault(name, Entry(version, [], enable))
            kept = {*entry.versions[1 - KEPT_VERSIONS :], entry.current, version}
            kept.update(old for old in entry.versions if manifest.holders(name, old))
            entry.current, entry.versions = version, sorted(kept)
            entry.enabled |= enable
        return version

    def set_enabled(self, name: str, enabled: bool) -> None:
        with self._changing() as manifest:
            manifest.entry(name).enabled = enabled

    def switch(self, name: str, version: int) -> None:
        """Roll a source back, or forward again, to a kept version."""
        with self._changing() as manifest:
            manifest.check_versions({name: version})
            manifest.entry(name).current = version

    def remove(self, name: str) -> None:
        with self._changing() as manifest:
            manifest.entry(name)
            if holders := manifest.holders(name):
                raise InputError(f"{name} cannot be removed while in use by {', '.join(holders)}.")
            del manifest.sources[name]

    def decline(self, name: str) -> None:
        """Treat a source that never came as one that was removed: it does not come by itself."""
        with self._changing() as manifest:
            manifest.last_versions.setdefault(name, 0)

    def pin(self, holder: str, versions: Mapping[str, int] | None = None) -> dict[str, int]:
        """Keep versions (by default the enabled ones) until `unpin`. Admins see `holder`."""
        with self._changing() as manifest:
            if versions is None:
                versions = {n: e.current for n, e in manifest.sources.items() if e.enabled}
            manifest.check_versions(versions)
            manifest.pins[holder] = dict(versions)
        return dict(versions)

    def unpin(self, holder: str) -> None:
        with self._changing() as manifest:
            manifest.pins.pop(holder, None)

    def block(self, phrases: Sequence[str]) -> None:
        with self._changing() as manifest:
            manifest.blocked = sorted({*manifest.blocked, *map(phrase_key, phrases)} - {""})
            if len(manifest.blocked) > MAX_BLOCKED:
                raise InputError(f"The block list holds up to {MAX_BLOCKED:,} phrases.")

    def unblock(self, phrase: str) -> None:
        with self._changing() as manifest:
            manifest.blocked = [key for key in manifest.blocked if key != phrase_key(phrase)]
