"""Remembering what a library has answered, for no longer than the library is in use."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

from paraphrase_engine.library.lookup import Library

MOST_REMEMBERED = 3000
_Function = TypeVar("_Function", bound=Callable[..., Any])


def remembered(function: _Function) -> _Function:
    """For a function of a library. `lru_cache` would keep every library's files open."""
    answers: WeakKeyDictionary[Library, dict[tuple, Any]] = WeakKeyDictionary()

    @wraps(function)
    def remembering(library: Library, *question: Any) -> Any:
        known = answers.setdefault(library, {})
        answer = known.pop(question) if question in known else function(library, *question)
        known[question] = answer
        if len(known) > MOST_REMEMBERED:
            del known[next(iter(known))]
        return answer

    return cast(_Function, remembering)
