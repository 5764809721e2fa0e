"""What the apps above add to a class's pages. Each adds its parts when it is ready."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from prefer_web.classes.models import Classroom


@dataclass(frozen=True)
class Tab:
    """`view` names a URL that takes the class's id. Tabs stand in the order of `position`."""

    view: str
    label: str | Promise
    position: int
    shown: Callable[[Classroom], bool] = lambda _classroom: True


tabs = [
    Tab("classes:class", _("Students"), 0),
    Tab("writing:class_essays", _("Handed in"), 30),
    Tab("writing:class_phrases", _("Phrases"), 40),
    Tab("classes:phrase_list", _("Own paraphrases"), 45),
    Tab("classes:class_settings", _("Settings"), 100),
]
# Templates to include, by place.
sections: dict[str, list[str]] = {
    # Above each of a teacher's tabs, given `classroom`.
    "notices": [],
    # Above a teacher's list of students, given `classroom`.
    "students": [],
    # On a teacher's page for one student, given `member`.
    "member": [],
    # In a student's card for one of their classes, given `member`.
    "my_class": [],
}
