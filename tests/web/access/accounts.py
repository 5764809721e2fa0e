from prefer_web.accounts.models import Invitation
from tests.support.roles import EVERYONE, NOT_SITTING, SIGNED_IN

RULES = [
    (EVERYONE, "sign_in sign_out invitation"),
    (set(), "setup"),
    (SIGNED_IN, "profile password delete"),
    (NOT_SITTING, "data"),
    ({"admin"}, "people person_password person_delete uninvite"),
]


def furnish(school):
    invitation = Invitation.objects.create(name="New teacher", invited_by=school.people["admin"])
    school.values |= {"user_id": school.people["outsider"].pk, "invitation_id": invitation.pk}
    school.particular["accounts:invitation"] = {"token": invitation.token}
