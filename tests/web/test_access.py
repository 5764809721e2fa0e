"""Every URL, as everyone. A new URL fails here until its app's file in access/ has a rule."""

import os
import shutil
from copy import deepcopy

from django.db import transaction
from django.test import Client

from prefer_web.library.access import library_store
from tests.support.roles import EVERYONE
from tests.support.school import ACCESS, all_urls

ADMITTED = {"readyz": EVERYONE} | {
    f"{app}:{name}": who
    for app, module in ACCESS.items()
    for who, names in module.RULES
    for name in names.split()
}


def test_every_url_has_a_rule():
    assert all_urls().keys() == ADMITTED.keys()


def gets_in(client, path, form):
    """By GET or POST. Nothing is committed, so no change lasts and no job is queued."""
    for send in (client.get, client.post):
        cookies = deepcopy(client.cookies)
        with transaction.atomic():
            response = send(path, form)
            transaction.set_rollback(True)
        client.cookies = cookies
        assert response.status_code < 500, path
        to_sign_in = response.get("Location", "").startswith("/sign-in/?next=")
        if response.status_code not in (403, 404, 405) and not to_sign_in:
            return True
    return False


def test_only_the_right_people_get_in(school, settings, tmp_path):
    # An admin's requests change library files, which no rollback undoes.
    settings.LIBRARY_DIR = shutil.copytree(settings.LIBRARY_DIR, tmp_path / "library")
    clients = {"signed out": Client()}
    for who, user in school.people.items():
        clients[who] = Client()
        clients[who].force_login(user)
    selection = {"text": "big", "selected": "big", "start": 0, "end": 3}
    clients["teacher"].post(school.path("studies:preview_look_up"), selection)

    wrong = {}
    chosen = os.environ.get("ACCESS_APP", "")
    for name, expected in ADMITTED.items():
        if not name.startswith(chosen):
            continue
        path = school.path(name)
        admitted = {
            who for who, client in clients.items() if gets_in(client, path, school.forms.get(name))
        }
        library_store().set_enabled("sample", True)
        if admitted != expected:
            wrong[name] = {"let in": admitted - expected, "kept out": expected - admitted}
    assert wrong == {}
