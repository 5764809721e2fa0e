"""Keeps students' words out of the log."""

import logging
import traceback
from typing import Any

from django.core.exceptions import DisallowedHost, ImproperlyConfigured
from django.db import InterfaceError, OperationalError
from kombu.exceptions import OperationalError as BrokerError
from redis import ConnectionError as RedisConnectionError

# These describe the installation. Any other message may quote the data: KeyError('my secret').
_SAFE_TO_QUOTE = (
    *(OSError, ImportError, MemoryError, DisallowedHost, ImproperlyConfigured),
    *(InterfaceError, OperationalError, BrokerError, RedisConnectionError),
)


class WithoutEssayText(logging.Formatter):
    """Logs where an exception arose and its type, but not its message."""

    def format(self, record: logging.LogRecord) -> str:
        if record.exc_info and record.name.startswith("celery.") and isinstance(record.args, dict):
            record.msg, record.args = "Task %s failed", (record.args.get("name"),)
        # Another formatter may have cached the whole traceback.
        record.exc_text = None
        return super().format(record)

    def formatException(self, ei: Any) -> str:
        kind, error, frames = ei
        message = f": {error}" if isinstance(error, _SAFE_TO_QUOTE) else ""
        return f"{''.join(traceback.format_tb(frames))}{kind.__name__}{message}"


def not_about_readiness(record: logging.LogRecord) -> bool:
    """/readyz answers 503 during every start, which is no error."""
    return getattr(getattr(record, "request", None), "path", "") != "/readyz"
