from django.urls import path

from prefer_web.practice.views import phrasebook, reviews, word_lists

app_name = "practice"
urlpatterns = [
    path("phrasebook/", phrasebook.entries, name="phrasebook"),
    path("phrasebook/add/", phrasebook.add, name="add"),
    path("phrasebook/anki.csv", phrasebook.anki, name="anki"),
    path("phrasebook/<int:saved_id>/", phrasebook.edit, name="edit"),
    path("phrasebook/<int:saved_id>/remove/", phrasebook.forget, name="forget"),
    path("look-ups/<int:lookup_id>/<int:rank>/keep/", phrasebook.keep, name="keep"),
    path("practice/", reviews.home, name="home"),
    path("practice/start/", reviews.start, name="start"),
    path("practice/review/", reviews.review, name="review"),
    path("practice/review/<str:kind>/<int:entry_id>/", reviews.answer, name="answer"),
    path("practice/review/answer/", reviews.answered, name="answered"),
    path("practice/lists/<int:list_id>/", reviews.word_list, name="word_list"),
    path("practice/lists/<int:list_id>/start/", reviews.start, name="start_list"),
    path("classes/<int:class_id>/word-lists/", word_lists.of_class, name="lists"),
    path("classes/<int:class_id>/word-lists/new/", word_lists.create, name="new_list"),
    path("classes/word-lists/<int:list_id>/", word_lists.progress, name="progress"),
    path("classes/word-lists/<int:list_id>/edit/", word_lists.edit, name="edit_list"),
    path("classes/word-lists/<int:list_id>/delete/", word_lists.delete, name="delete_list"),
]
