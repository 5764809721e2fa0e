from django.utils import timezone

from prefer_web.writing.hand_ins import hand_in
from tests.support.roles import NOT_SITTING, SIGNED_IN

RULES = [
    ({"teacher"}, "class_phrases class_essays"),
    ({"admin"}, "missed missed_file languages install_language"),
    ({"student"}, "hand_in_essay take_back"),
    ({"student", "teacher"}, "hand_in"),
    (SIGNED_IN, "home essays create sample open storage forget_history"),
    (NOT_SITTING, "search_page search history"),
    (
        {"student"},
        """editor save state delete docx txt versions forget_versions restore look_up evidence
        own_evidence where_to_look""",
    ),
]


def furnish(school):
    student, essay = school.people["student"], school.essay
    offer = {"text": "large", "start": 2, "end": 5, "replacement": "large", "doubtful": False}
    lookup = student.lookups.create(
        essay=essay, phrase="big", key="big", sentence="A big dog.", offers=[offer], found=True
    )
    school.particular["writing:install_language"] = {"code": "es"}
    school.values |= {
        "essay_id": essay.pk,
        "version_id": essay.versions.create(text="Earlier.", written_at=timezone.now()).pk,
        "lookup_id": lookup.pk,
        "rank": 0,
        "hand_in_id": hand_in(school.member, essay).pk,
    }
