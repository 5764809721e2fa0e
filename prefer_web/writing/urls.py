from django.urls import path

from prefer_web.writing.views import (
    common_phrases,
    essays,
    files,
    hand_ins,
    home,
    lookups,
    storage,
)

app_name = "writing"
urlpatterns = [
    path("", home.home, name="home"),
    path("essays/", essays.essay_list, name="essays"),
    path("essays/new/", essays.create, name="create"),
    path("essays/sample/", essays.create_sample, name="sample"),
    path("essays/open/", files.open_file, name="open"),
    path("essays/<int:essay_id>/", essays.editor, name="editor"),
    path("essays/<int:essay_id>/save/", essays.save, name="save"),
    path("essays/<int:essay_id>/state/", essays.state, name="state"),
    path("essays/<int:essay_id>/delete/", essays.delete, name="delete"),
    path("essays/<int:essay_id>/essay.docx", essays.download, {"kind": "docx"}, name="docx"),
    path("essays/<int:essay_id>/essay.txt", essays.download, {"kind": "txt"}, name="txt"),
    path("essays/<int:essay_id>/versions/", essays.versions, name="versions"),
    path("essays/<int:essay_id>/versions/<int:version_id>/", essays.restore, name="restore"),
    path("essays/<int:essay_id>/versions/delete/", storage.forget_versions, name="forget_versions"),
    path("essays/storage/", storage.overview, name="storage"),
    path("essays/<int:essay_id>/look-up/", lookups.look_up, name="look_up"),
    path("essays/<int:essay_id>/where-to-look/", lookups.where_to_look, name="where_to_look"),
    path("search/", lookups.search_page, name="search_page"),
    path("search/answer/", lookups.search, name="search"),
    path("history/", lookups.history, name="history"),
    path("history/delete/", storage.forget_history, name="forget_history"),
    path("look-ups/<int:lookup_id>/<int:rank>/", lookups.evidence, name="evidence"),
    path("classes/<int:class_id>/phrases/", common_phrases.class_phrases, name="class_phrases"),
    path("classes/<int:class_id>/essays/", hand_ins.class_essays, name="class_essays"),
    path("classes/hand-in/<int:essay_id>/", hand_ins.choose_class, name="hand_in_essay"),
    path("classes/essays/<int:hand_in_id>/", hand_ins.show, name="hand_in"),
    path("classes/essays/<int:hand_in_id>/take-back/", hand_ins.take_back, name="take_back"),
    path("library/missed/", common_phrases.missed, name="missed"),
    path("library/missed/list.csv", common_phrases.missed_file, name="missed_file"),
]
