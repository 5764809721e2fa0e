from django.urls import path

from prefer_web.lti.views import accounts, choices, courses, launches, platforms

app_name = "lti"
urlpatterns = [
    path("login/", launches.login, name="login"),
    path("launch/", launches.launch, name="launch"),
    path("keyset/", platforms.keyset, name="keyset"),
    path("choose/<slug:choice_id>/", choices.choose, name="choose"),
    path("link/", accounts.link, name="link"),
    path("classes/<int:class_id>/", courses.overview, name="course"),
    path("classes/<int:class_id>/roster/", courses.fetch_roster, name="course_roster"),
    path("classes/<int:class_id>/marks/", courses.send_marks, name="course_marks"),
    path("classes/<int:class_id>/move/", courses.move, name="course_move"),
    path("platforms/", platforms.platform_list, name="platforms"),
    path("platforms/new/", platforms.edit, name="platform_new"),
    path("platforms/link/", platforms.new_link, name="registration_link"),
    path("platforms/<int:platform_id>/", platforms.edit, name="platform"),
    path("platforms/<int:platform_id>/delete/", platforms.delete, name="platform_delete"),
    path("register/<slug:token>/", platforms.register, name="register"),
]
