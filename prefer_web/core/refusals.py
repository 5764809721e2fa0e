from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest

from paraphrase_engine.errors import InputError


@contextmanager
def refusal_shown(request: HttpRequest) -> Iterator[None]:
    """If the block is refused, the next page says why."""
    try:
        yield
    except InputError as refusal:
        messages.error(request, str(refusal))
