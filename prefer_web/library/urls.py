from django.urls import path

from prefer_web.library.views import additions, phrases, sources

app_name = "library"
urlpatterns = [
    path("", sources.index, name="index"),
    path("credits/", sources.credits, name="credits"),
    path("sources/<name>/", sources.detail, name="source"),
    path("sources/<name>/enable/", sources.set_enabled, {"enabled": True}, name="enable"),
    path("sources/<name>/disable/", sources.set_enabled, {"enabled": False}, name="disable"),
    path("sources/<name>/switch/", sources.switch, name="switch"),
    path("sources/<name>/remove/", sources.remove, name="remove"),
    path("add/", additions.add, name="add"),
    path("add/upload/", additions.upload, name="upload"),
    path("add/catalogue/<name>/", additions.fetch, name="fetch"),
    path("jobs/<int:pk>/", additions.job_page, name="job"),
    path("jobs/<int:pk>/approve/", additions.approve, name="approve"),
    path("jobs/<int:pk>/cancel/", additions.cancel, name="cancel"),
    path("jobs/<int:pk>/retry/", additions.retry, name="retry"),
    path("jobs/<int:pk>/discard/", additions.discard, name="discard"),
    path("try/", phrases.try_phrase, name="try"),
    path("blocked/", phrases.blocked, name="blocked"),
    path("blocked/remove/", phrases.unblock, name="unblock"),
]
