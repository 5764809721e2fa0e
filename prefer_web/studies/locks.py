from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from prefer_web.studies.models import Panel, Study


@contextmanager
def locked(study: Study) -> Iterator[None]:
    """Reloads the study and holds it, so that changes to one study take turns."""
    with transaction.atomic():
        study.refresh_from_db(from_queryset=Study.objects.select_for_update(no_key=True))
        yield


@contextmanager
def nobody_starting(study: Study) -> Iterator[None]:
    """Like `locked`, and also waits for every start that is under way and holds back new ones."""
    with locked(study):
        list(study.participants.select_for_update(no_key=True).values_list("pk"))
        yield


def hold(panel: Panel) -> None:
    """Until the transaction ends, so that seating, scoring and revealing take turns."""
    Panel.objects.select_for_update(no_key=True).get(pk=panel.pk)
