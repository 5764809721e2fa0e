from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ChecksConfig(AppConfig):
    name = "prefer_web.checks"

    def ready(self) -> None:
        from prefer_web.accounts import hooks
        from prefer_web.checks import essays, own_data
        from prefer_web.checks.models import Ignored, Sentence
        from prefer_web.rewrites.hooks import ignore_finders
        from prefer_web.writing import lookups
        from prefer_web.writing.storage import Shelf, shelves

        hooks.personal_tables.append(own_data.tables)
        lookups.underline_finders.append(essays.underlined_at)
        ignore_finders.append(essays.is_ignored)
        shelves[Sentence] = Shelf(
            _("Checked sentences"), "job__essay__owner", ("text", "quick", "full")
        )
        shelves[Ignored] = Shelf(_("Ignored underlines"), "essay__owner", ("place",))
