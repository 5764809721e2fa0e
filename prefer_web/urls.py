from django.urls import include, path

from prefer_web.operations.readiness import readyz

handler500 = "prefer_web.core.outages.server_error"
urlpatterns = [
    path("readyz", readyz, name="readyz"),
    path("", include("prefer_web.writing.urls")),
    path("", include("prefer_web.accounts.urls")),
    path("", include("prefer_web.classes.urls")),
    path("", include("prefer_web.operations.urls")),
    path("library/", include("prefer_web.library.urls")),
    path("rewrites/", include("prefer_web.rewrites.urls")),
    path("checks/", include("prefer_web.checks.urls")),
    path("coach/", include("prefer_web.coach.urls")),
    path("", include("prefer_web.practice.urls")),
    path("assignments/", include("prefer_web.assignments.urls")),
    path("gradebook/", include("prefer_web.gradebook.urls")),
    path("studies/", include("prefer_web.studies.urls")),
    path("lti/", include("prefer_web.lti.urls")),
]
