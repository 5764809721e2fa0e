from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GradebookConfig(AppConfig):
    name = "prefer_web.gradebook"

    def ready(self) -> None:
        from prefer_web.accounts import hooks
        from prefer_web.classes import pages
        from prefer_web.gradebook import own_data
        from prefer_web.gradebook.models import Proofreading
        from prefer_web.writing.storage import Shelf, shelves

        hooks.personal_tables.append(own_data.tables)
        pages.tabs.append(pages.Tab("gradebook:grid", _("Marks"), 20))
        pages.tabs.append(pages.Tab("gradebook:mistakes", _("Mistakes"), 25))
        pages.sections["member"].append("gradebook/member_link.html")
        shelves[Proofreading] = Shelf(
            _("Mistakes found in drafts"), "draft__work__student", ("found",)
        )
