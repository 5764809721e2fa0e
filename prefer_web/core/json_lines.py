"""The commands' `--jsonl`: a line of JSON out for each line in, whatever is wrong with one."""

import json
import sys
from collections.abc import Callable
from typing import Any

from django.core.management.base import OutputWrapper

from paraphrase_engine.errors import InputError


def answer_lines(answer: Callable[[bytes], dict[str, Any]], output: OutputWrapper) -> None:
    for line in sys.stdin.buffer:
        try:
            reply = answer(line)
        except InputError as mistake:
            reply = {"error": str(mistake)}
        output.write(json.dumps(reply))
        output.flush()


def text_in(line: bytes) -> str:
    try:
        text = json.loads(line)["text"]
        text.encode()
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise InputError('Each line must be a JSON object with a "text".') from None
    return text
