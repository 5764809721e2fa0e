"""The process that does a build's work, as started by `runner`.

It reads one line of JSON, its order, and answers in lines of JSON. It ends when its parent does.
"""

import errno
import json
import os
import signal
import sqlite3
import sys
import threading
import time
from dataclasses import asdict
from pathlib import Path
from typing import Any

from paraphrase_engine.errors import InputError
from paraphrase_engine.library.builds.request import DownloadFailed, Request
from paraphrase_engine.progress import Progress

NICENESS = 5
_SECONDS_BETWEEN_REPORTS = 0.2


def _say(**event: Any) -> None:
    print(json.dumps(event), flush=True)


def _reporter() -> Progress:
    last_stage, last_time = "", 0.0

    def report(stage: str, done: float) -> None:
        nonlocal last_stage, last_time
        if stage != last_stage or time.monotonic() - last_time > _SECONDS_BETWEEN_REPORTS:
            last_stage, last_time = stage, time.monotonic()
            _say(stage=stage, done=min(done, 1))

    return report


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _carry_out(order: dict[str, Any]) -> Any:
    from paraphrase_engine.library.builds import pipeline
    from paraphrase_engine.library.corpus.shards import work_on_next
    from paraphrase_engine.library.store import flush_to_disk

    if order["do"] == "shard":
        return work_on_next(Path(order["folder"]))
    request = Request.from_json(order["request"])
    if order["do"] == "preview":
        return asdict(pipeline.preview(request))
    path = pipeline.write_source(
        request, Path(order["folder"]), _reporter(), lambda: _say(shards=True)
    )
    flush_to_disk(path)
    return str(path)


def _is_full_disk(error: Exception) -> bool:
    codes = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    if isinstance(error, sqlite3.Error):
        return error.sqlite_errorname in ("SQLITE_FULL", "SQLITE_IOERR_WRITE")
    # DuckDB passes on only the system's words for the error.
    return any(os.strerror(code) in str(error) for code in codes)


def main() -> None:
    # Ctrl+C reaches the whole process group. The parent decides what happens then.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.nice(NICENESS)
    order = json.loads(sys.stdin.readline())
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        _say(result=_carry_out(order))
    except InputError as error:
        _say(error=str(error), download=isinstance(error, DownloadFailed))
    except Exception as error:
        if not _is_full_disk(error):
            raise
        _say(error="The disk is full. Free some space and try again; the library is unchanged.")


if __name__ == "__main__":
    main()
