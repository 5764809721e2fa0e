from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class AssignmentsConfig(AppConfig):
    name = "prefer_web.assignments"

    def ready(self) -> None:
        from prefer_web.accounts import hooks
        from prefer_web.assignments import limits, models, own_data, standings
        from prefer_web.assignments.views import editor
        from prefer_web.classes import pages
        from prefer_web.coach import sources
        from prefer_web.writing import help, home
        from prefer_web.writing.storage import Shelf, shelves
        from prefer_web.writing.views import essays

        hooks.personal_tables.append(own_data.tables)
        help.limits.append(limits.limit)
        sources.of_essay.append(limits.source_for)
        essays.frames.append(editor.frame)
        home.sources += [standings.to_do, standings.to_mark]
        pages.tabs.append(pages.Tab("assignments:list", _("Assignments"), 10))
        pages.sections["my_class"].append("assignments/class_link.html")
        shelves[models.Draft] = Shelf(
            _("Drafts for assignments"), "work__student", ("title", "text", "accepted")
        )
        shelves[models.Assignment] = Shelf(
            _("Assignments that you set"), "teacher", ("prompt", "source", "protected_terms")
        )
        said = ("comments", "general")
        shelves[models.Marking] = Shelf(_("Feedback that you wrote"), "teacher", said)
        shelves[models.Feedback] = Shelf(_("Feedback that you returned"), "teacher", said)
        shelves[models.SavedComment] = Shelf(_("Saved comments"), "teacher", ("text",))
