from django.urls import URLPattern, URLResolver, include, path

from prefer_web.studies.views import (
    comparing,
    designing,
    helping,
    listing,
    previewing,
    raters,
    rating,
    results,
    running,
    taking_part,
)

# studies/test.html reaches its tool by relative addresses, so these two lists share their paths.
test = [
    path("", taking_part.test, name="test"),
    path("start/", taking_part.start, name="start"),
    path("save/", taking_part.save, name="save"),
    path("clock/", taking_part.clock, name="clock"),
    path("finish/", taking_part.finish, name="finish"),
    path("look-up/<int:number>/", helping.look_up, name="look_up"),
    path("used/<int:use_id>/accept/", helping.accept, name="accept"),
    path("used/<int:use_id>/<int:rank>/", helping.evidence, name="evidence"),
    path("thesaurus/", helping.thesaurus, name="thesaurus"),
    path("link/", helping.link, name="link"),
]
preview = [
    path("", previewing.test, name="preview_test"),
    path("look-up/<int:number>/", previewing.look_up, name="preview_look_up"),
    path("used/accept/", previewing.accept, name="preview_accept"),
    path("used/<int:rank>/", previewing.evidence, name="preview_evidence"),
    path("thesaurus/", previewing.thesaurus, name="preview_thesaurus"),
    path("link/", previewing.link, name="preview_link"),
]
study: list[URLPattern | URLResolver] = [
    path("", running.overview, name="overview"),
    path("design/", designing.design, name="design"),
    path("open/", designing.open_study, name="open"),
    path("close/", designing.close, name="close"),
    path("delete/", designing.delete, name="delete"),
    path("preview/", previewing.consent, name="preview"),
    path("preview/<int:arm_id>/", include(preview)),
    path("schedule/<slug:kind>/", running.schedule, name="schedule"),
    path("progress/", running.progress, name="progress"),
    path("extra-time/", running.extra_time, name="extra_time"),
    path("take-part/", taking_part.home, name="take_part"),
    path("consent/", taking_part.decide, name="consent"),
    path("withdraw/", taking_part.withdraw, name="withdraw"),
    path("questionnaire/", taking_part.questionnaire, name="questionnaire"),
    path("tests/<slug:kind>/", include(test)),
    path("raters/", rating.raters, name="raters"),
    path("rate/", rating.next_answer, name="rate"),
    path("rate/<uuid:token>/", rating.rate, name="rate_answer"),
    path("settle/<uuid:token>/", rating.adjudicate, name="adjudicate"),
    path("results/", results.results, name="results"),
    path("export/", results.exports, name="export"),
    path("export/zip/", results.download, {"kind": "zip"}, name="zip"),
    path("export/xlsx/", results.download, {"kind": "xlsx"}, name="xlsx"),
]
comparison = [
    path("", comparing.show, name="comparison"),
    path("retry/", comparing.retry, name="comparison_retry"),
    path("delete/", comparing.delete, name="comparison_delete"),
    path("xlsx/", comparing.download, name="comparison_xlsx"),
    path("score/", comparing.next_phrase, name="score"),
    path("score/<int:phrase_id>/", comparing.score, name="score_phrase"),
]

app_name = "studies"
urlpatterns = [
    path("", listing.study_list, name="list"),
    path("new/", designing.create, name="new"),
    path("comparisons/new/", comparing.create, name="comparison_new"),
    path("comparisons/<int:comparison_id>/", include(comparison)),
    path("panels/<int:panel_id>/add/", raters.add, name="rater_add"),
    path("raters/<int:rater_id>/remove/", raters.remove, name="rater_remove"),
    path("raters/<int:rater_id>/password/", raters.reset_password, name="rater_password"),
    path("<slug:slug>/", include(study)),
]
