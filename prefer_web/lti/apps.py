from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LtiConfig(AppConfig):
    name = "prefer_web.lti"

    def ready(self) -> None:
        from prefer_web.accounts import hooks
        from prefer_web.assignments import feedback
        from prefer_web.assignments import pages as assignment_pages
        from prefer_web.assignments.models import Work
        from prefer_web.classes import pages
        from prefer_web.lti import home, own_data
        from prefer_web.writing.home import sources

        def send_mark(work: Work) -> None:
            # Imported late, so that only what talks to a platform loads its libraries.
            from prefer_web.lti import marks

            marks.after_return(work)

        hooks.personal_tables.append(own_data.tables)
        sources.append(home.faults)
        feedback.after_return.append(send_mark)
        pages.tabs.append(
            pages.Tab("lti:course", _("Course"), 90, shown=lambda each: hasattr(each, "course"))
        )
        pages.sections["notices"].append("lti/notice.html")
        assignment_pages.sections["assignment"].append("lti/assignment.html")
