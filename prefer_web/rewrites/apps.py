from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class RewritesConfig(AppConfig):
    name = "prefer_web.rewrites"

    def ready(self) -> None:
        from prefer_web.accounts import hooks
        from prefer_web.rewrites import jobs, own_data
        from prefer_web.rewrites.models import RewriteJob
        from prefer_web.writing import essays, storage
        from prefer_web.writing.accepted import Kind

        hooks.personal_tables.append(own_data.tables)
        essays.note_use[(Kind.REWRITE,)] = jobs.note_use
        storage.shelves[RewriteJob] = storage.Shelf(_("Rewrites"), "user", ("sentence", "versions"))
