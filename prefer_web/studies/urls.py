from django.urls import URLPattern, URLResolver, include, path

from prefer_web.studies.views import (
    comparisons,
    designs,
    extras,
    overview,
    participation,
    period,
    previews,
    progress,
    raters,
    ratings,
    results,
    study_list,
    tools,
)

# studies/test.html reaches its tool by relative addresses, so these two lists share their paths.
test = [
    path("", participation.test, name="test"),
    path("start/", participation.start, name="start"),
    path("save/", participation.save, name="save"),
    path("clock/", participation.clock, name="clock"),
    path("finish/", participation.finish, name="finish"),
    path("look-up/<int:number>/", tools.look_up, name="look_up"),
    path("used/<int:use_id>/<int:rank>/", tools.evidence, name="evidence"),
    path("thesaurus/", tools.thesaurus, name="thesaurus"),
    path("link/", tools.link, name="link"),
    path("extra/<slug:tool>/<int:number>/", extras.ask, name="extra"),
]
preview = [
    path("", previews.test, name="preview_test"),
    path("look-up/<int:number>/", previews.look_up, name="preview_look_up"),
    path("used/<int:rank>/", previews.evidence, name="preview_evidence"),
    path("thesaurus/", previews.thesaurus, name="preview_thesaurus"),
    path("link/", previews.link, name="preview_link"),
    path("extra/<slug:tool>/<int:number>/", extras.preview, name="preview_extra"),
]
study: list[URLPattern | URLResolver] = [
    path("", overview.overview, name="overview"),
    path("design/", designs.design, name="design"),
    path("open/", designs.open_study, name="open"),
    path("close/", designs.close, name="close"),
    path("delete/", designs.delete, name="delete"),
    path("preview/", previews.consent, name="preview"),
    path("preview/<int:arm_id>/", include(preview)),
    path("schedule/<slug:kind>/", overview.schedule, name="schedule"),
    path("period/", overview.schedule_period, name="schedule_period"),
    path("changed-help/", overview.changed_help, name="changed_help"),
    path("progress/", progress.progress, name="progress"),
    path("extra-time/", progress.extra_time, name="extra_time"),
    path("reopen/<slug:kind>/<int:member_id>/", progress.reopen_test, name="reopen"),
    path("take-part/", participation.home, name="take_part"),
    path("consent/", participation.decide, name="consent"),
    path("background/", participation.background, name="background"),
    path("withdraw/", participation.withdraw, name="withdraw"),
    path("questionnaire/", participation.questionnaire, name="questionnaire"),
    path("tests/<slug:kind>/", include(test)),
    path("raters/", ratings.raters, name="raters"),
    path("rate/", ratings.next_answer, name="rate"),
    path("rate/<uuid:token>/", ratings.rate, name="rate_answer"),
    path("settle/<uuid:token>/", ratings.adjudicate, name="adjudicate"),
    path("results/", results.results, name="results"),
    path("export/", results.exports, name="export"),
    path("export/zip/", results.download, {"kind": "zip"}, name="zip"),
    path("export/xlsx/", results.download, {"kind": "xlsx"}, name="xlsx"),
]
comparison = [
    path("", comparisons.show, name="comparison"),
    path("retry/", comparisons.retry, name="comparison_retry"),
    path("delete/", comparisons.delete, name="comparison_delete"),
    path("xlsx/", comparisons.download, name="comparison_xlsx"),
    path("score/", comparisons.next_phrase, name="score"),
    path("score/<int:phrase_id>/", comparisons.score, name="score_phrase"),
]

app_name = "studies"
urlpatterns = [
    path("", study_list.study_list, name="list"),
    path("new/", designs.create, name="new"),
    path("comparisons/new/", comparisons.create, name="comparison_new"),
    path("comparisons/<int:comparison_id>/", include(comparison)),
    path("extras/<int:job_id>/", extras.watch, name="extra_news"),
    path("essays/<int:essay_id>/thesaurus/", period.thesaurus, name="period_thesaurus"),
    path("essays/<int:essay_id>/link/", period.link, name="period_link"),
    path("panels/<int:panel_id>/add/", raters.add, name="rater_add"),
    path("raters/<int:rater_id>/remove/", raters.remove, name="rater_remove"),
    path("raters/<int:rater_id>/password/", raters.reset_password, name="rater_password"),
    path("<slug:slug>/", include(study)),
]
