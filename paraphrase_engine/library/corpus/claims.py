"""Who works on which shard. A claim is a file lock, which its holder's death releases."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout


def all_shards(folder: Path) -> list[Path]:
    return sorted(folder.glob("shards/*"))


def unfinished(folder: Path) -> list[Path]:
    return [shard for shard in all_shards(folder) if not (shard / "done").exists()]


def mark_done(shard: Path) -> None:
    (shard / "done").touch()


@contextmanager
def free_shard(folder: Path) -> Iterator[Path | None]:
    """Claim a shard. None if each is finished or in another process's hands."""
    for shard in unfinished(folder):
        try:
            claim = FileLock(shard / "claim.lock").acquire(timeout=0)
        except Timeout:
            continue
        with claim:
            if not (shard / "done").exists():
                yield shard
                return
    yield None
