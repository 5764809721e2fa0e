"""The Prefer arm's help, from the library versions and models that a study has frozen."""

from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext as _

from paraphrase_engine.errors import InputError
from paraphrase_engine.phrases.answers import Method

if TYPE_CHECKING:
    from paraphrase_engine.phrases.suggester import Suggester


class ModelsNotReady(InputError):
    pass


def ready_suggester(pins: dict[str, Any], method: str) -> "Suggester":
    from prefer_web.library.suggesters import pinned_suggester

    suggester = pinned_suggester(pins["versions"], pins["models"])
    # The editor would fall back on the library alone, which here would change the treatment.
    if method == Method.CONTEXT and suggester.models is None:
        raise ModelsNotReady(
            _("Prefer’s language models are not ready. Try again soon, or tell your teacher.")
        )
    return suggester
