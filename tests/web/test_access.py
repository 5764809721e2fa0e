"""Every URL, as everyone. A new URL fails here until it has a rule."""

import shutil
from copy import deepcopy

from django.core import signing
from django.db import transaction
from django.test import Client

from prefer_web.library.access import library_store
from tests.support.school import all_urls

SITTERS = {"prefer arm", "thesaurus arm", "link arm"}
TEACHERS = {"admin", "teacher", "other teacher"}
NOT_SITTING = TEACHERS | {"student", "outsider", "rater", "other rater"}
SIGNED_IN = NOT_SITTING | SITTERS

RULES = [
    (SIGNED_IN | {"signed out"}, "", "readyz"),
    (SIGNED_IN | {"signed out"}, "accounts:", "sign_in sign_out invitation"),
    (SITTERS | {"student", "outsider", "signed out"}, "classes:", "join"),
    (set(), "accounts:", "setup"),
    (SIGNED_IN, "accounts:", "profile password delete"),
    (SIGNED_IN, "classes:", "classes"),
    (NOT_SITTING, "accounts:", "data"),
    ({"admin"}, "accounts:", "people person_password person_delete uninvite"),
    ({"admin"}, "classes:", "handover handover_class admin_delete"),
    (TEACHERS, "classes:", "class_new"),
    (
        {"teacher"},
        "classes:",
        """class class_settings class_code class_delete roster roster_import slips
        member member_password member_remove""",
    ),
    ({"teacher"}, "writing:", "class_phrases class_essays"),
    ({"admin"}, "writing:", "missed missed_file"),
    ({"student"}, "writing:", "hand_in_essay take_back"),
    ({"student", "teacher"}, "writing:", "hand_in"),
    (SIGNED_IN, "writing:", "home essays create sample open storage forget_history"),
    (NOT_SITTING, "writing:", "search_page search where_to_look history phrasebook anki"),
    (
        {"student"},
        "writing:",
        """editor save state delete docx txt versions forget_versions restore look_up evidence
        keep forget""",
    ),
    ({"student"}, "rewrites:", "sentence start watch cancel"),
    ({"student"}, "checks:", "submit watch ignore forget_ignored second_look"),
    (SIGNED_IN, "library:", "credits"),
    (
        {"admin"},
        "library:",
        """index source enable disable switch remove add upload fetch job approve cancel retry
        discard try blocked unblock""",
    ),
    ({"admin"}, "operations:", "status"),
    (SIGNED_IN, "studies:", "list"),
    (TEACHERS, "studies:", "new comparison_new"),
    (
        {"teacher"},
        "studies:",
        """overview design open close delete schedule progress extra_time raters adjudicate results
        export zip xlsx preview preview_test preview_look_up reopen changed_help preview_evidence
        preview_thesaurus preview_link rater_add rater_remove rater_password comparison
        comparison_retry comparison_delete comparison_xlsx""",
    ),
    ({"rater"}, "studies:", "rate rate_answer score score_phrase"),
    (SITTERS | {"student"}, "studies:", "take_part consent withdraw start"),
    (SITTERS, "studies:", "test save clock finish questionnaire"),
    ({"prefer arm"}, "studies:", "look_up evidence"),
    ({"thesaurus arm"}, "studies:", "thesaurus"),
    ({"link arm"}, "studies:", "link"),
]
ADMITTED = {app + name: who for who, app, names in RULES for name in names.split()}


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
    # Without these, even the right person would get 404.
    class_id = school.people["student"].memberships.get().classroom_id
    forms = {"classes:roster_import": {"previewed": signing.dumps([], salt=f"roster {class_id}")}}
    forms["library:switch"] = {"version": 1}
    selection = {"text": "big", "selected": "big", "start": 0, "end": 3}
    clients["teacher"].post(school.path("studies:preview_look_up"), selection)

    wrong = {}
    for name, expected in ADMITTED.items():
        path = school.path(name)
        admitted = {
            who for who, client in clients.items() if gets_in(client, path, forms.get(name))
        }
        library_store().set_enabled("sample", True)
        if admitted != expected:
            wrong[name] = {"let in": admitted - expected, "kept out": expected - admitted}
    assert wrong == {}
