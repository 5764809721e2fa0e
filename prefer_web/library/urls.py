from django.urls import path

from prefer_web.library.views import adding, phrases, sources

app_name = "library"
urlpatterns = [
    path("", sources.index, name="index"),
    path("credits/", sources.credits, name="credits"),
    path("sources/<name>/", sources.detail, name="source"),
    path("sources/<name>/enable/", sources.set_enabled, {"enabled": True}, name="enable"),
    path("sources/<name>/disable/", sources.set_enabled, {"enabled": False}, name="disable"),
    path("sources/<name>/switch/", sources.switch, name="switch"),
    path("sources/<name>/remove/", sources.remove, name="remove"),
    path("add/", adding.add, name="add"),
    path("add/upload/", adding.upload, name="upload"),
    path("add/catalogue/<name>/", adding.fetch, name="fetch"),
    path("jobs/<int:pk>/", adding.job_page, name="job"),
    path("jobs/<int:pk>/approve/", adding.approve, name="approve"),
    path("jobs/<int:pk>/cancel/", adding.cancel, name="cancel"),
    path("jobs/<int:pk>/retry/", adding.retry, name="retry"),
    path("jobs/<int:pk>/discard/", adding.discard, name="discard"),
    path("try/", phrases.try_phrase, name="try"),
    path("blocked/", phrases.blocked, name="blocked"),
    path("blocked/remove/", phrases.unblock, name="unblock"),
    path("missed/", phrases.missed, name="missed"),
    path("missed/list.csv", phrases.missed_file, name="missed_file"),
]
