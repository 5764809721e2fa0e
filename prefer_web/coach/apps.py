from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class CoachConfig(AppConfig):
    name = "prefer_web.coach"

    def ready(self) -> None:
        from prefer_web.accounts import hooks
        from prefer_web.coach import own_data
        from prefer_web.coach.models import Attempt, Exercise
        from prefer_web.writing.storage import Shelf, shelves

        hooks.personal_tables.append(own_data.tables)
        shelves[Exercise] = Shelf(
            _("Sources for the coach"), "owner", ("text", "citation", "protected")
        )
        shelves[Attempt] = Shelf(_("Attempts with the coach"), "exercise__owner", ("text", "marks"))
