from django.urls import path
from django.views.generic import RedirectView

from prefer_web.writing.views import essays

app_name = "writing"
urlpatterns = [
    path("", RedirectView.as_view(pattern_name="writing:essays"), name="home"),
    path("essays/", essays.essay_list, name="essays"),
    path("essays/new/", essays.create, name="create"),
    path("essays/sample/", essays.create_sample, name="sample"),
    path("essays/open/", essays.open_file, name="open"),
    path("essays/<int:essay_id>/", essays.editor, name="editor"),
    path("essays/<int:essay_id>/save/", essays.save, name="save"),
    path("essays/<int:essay_id>/delete/", essays.delete, name="delete"),
    path("essays/<int:essay_id>/essay.docx", essays.download, {"kind": "docx"}, name="docx"),
    path("essays/<int:essay_id>/essay.txt", essays.download, {"kind": "txt"}, name="txt"),
    path("essays/<int:essay_id>/versions/", essays.versions, name="versions"),
    path("essays/<int:essay_id>/versions/<int:version_id>/", essays.restore, name="restore"),
]
