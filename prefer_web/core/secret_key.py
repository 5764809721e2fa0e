import secrets
from pathlib import Path

from filelock import FileLock


def kept_secret_key(data_dir: Path) -> str:
    """The installation's secret key, made on first use."""
    path = data_dir / "secret_key"
    with FileLock(data_dir / "secret_key.lock"):
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()
