"""One of everything, so that every URL has something behind it."""

from importlib import import_module

import pytest
from django.conf import settings
from django.urls import URLResolver, get_resolver, reverse

from prefer_web.accounts.models import Role
from prefer_web.writing.essays import create_sample_essay
from tests.support.people import make_user

_RULED = {path.stem for path in (settings.ASSETS_DIR / "tests/web/access").glob("*.py")}
# Lower apps first. Each module has RULES, and may `furnish` the school with what its URLs name.
ACCESS = {
    app: import_module(f"tests.web.access.{app}")
    for app in (name.removeprefix("prefer_web.") for name in settings.INSTALLED_APPS)
    if app in _RULED
}


def all_urls(resolver=None, namespace="", parameters=()):
    """{name: its parameters}, for every URL of the site."""
    found = {}
    for entry in (resolver or get_resolver()).url_patterns:
        own = (*parameters, *entry.pattern.converters)
        if isinstance(entry, URLResolver):
            found |= all_urls(entry, f"{entry.namespace}:" if entry.namespace else namespace, own)
        else:
            found[f"{namespace}{entry.name or entry.pattern}"] = own
    return found


class School:
    def __init__(self, people, study):
        self.people, self.study = people, study
        self.essay = create_sample_essay(people["student"])
        self.member = people["student"].memberships.get()
        self.urls = all_urls()
        # URL parameters: by the parameter's name, and for one URL alone.
        self.values, self.particular = {}, {}
        # By URL: the fields without which even the right person would get 404.
        self.forms = {}

    def path(self, name):
        values = self.values | self.particular.get(name, {})
        return reverse(name, kwargs={key: values[key] for key in self.urls[name]})


@pytest.fixture
def school(phrases_worker, admin, teacher, student, outsider, study):
    people = {"admin": admin, "teacher": teacher, "student": student, "outsider": outsider}
    people["other teacher"] = make_user("other-teacher", Role.TEACHER)
    people["other rater"] = make_user("other-rater", Role.RATER)
    school = School(people, study)
    for module in ACCESS.values():
        if hasattr(module, "furnish"):
            module.furnish(school)
    return school
