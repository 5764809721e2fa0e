"""Starting Prefer's own modules in other processes."""

import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any


def start_module(*arguments: str, env: Mapping[str, str], **options: Any) -> subprocess.Popen:
    """The child runs this very copy of Prefer. Its stdin stays open for as long as we live."""
    search_path = filter(None, [str(Path(__file__).parent.parent), os.getenv("PYTHONPATH")])
    return subprocess.Popen(
        # -P keeps the current folder, which may hold anything, off the import path.
        [sys.executable, "-P", "-m", *arguments],
        env={**os.environ, **env, "PYTHONPATH": os.pathsep.join(search_path)},
        stdin=subprocess.PIPE,
        **options,
    )
