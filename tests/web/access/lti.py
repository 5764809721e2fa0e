from prefer_web.assignments.models import Work
from prefer_web.lti.models import Identity, Platform, RegistrationLink, RosterJob, SigningKey
from tests.support.platform import key_pair
from tests.support.roles import EVERYONE

RULES = [
    (EVERYONE, "keyset"),
    # A sign-in opens none of these. tests/web/lti has what does.
    (set(), "login launch choose link register"),
    ({"admin"}, "platforms platform_new platform platform_delete registration_link"),
    ({"teacher"}, "course course_roster course_marks course_move"),
]


def furnish(school):
    private, public = key_pair("ours")
    SigningKey.objects.create(pk=1, private=private, public=public)
    issuer = "http://127.0.0.1"
    platform = Platform.objects.create(issuer=issuer, client_id="prefer", deployments=["1"])
    course = platform.courses.create(
        deployment="1", context_id="eng", classroom=school.member.classroom, title="English"
    )
    identity = Identity.objects.create(issuer=issuer, subject="1", user=school.people["student"])
    course.seats.create(identity=identity)
    work = Work.objects.filter(student=identity.user).first()
    course.columns.create(assignment=work.assignment, url=f"{issuer}/column")
    course.deliveries.create(work=work, due_at=None, fault="The platform did not answer.")
    RosterJob.objects.create(course=course, due_at=None, fault="The platform did not answer.")
    token = RegistrationLink.objects.create().token
    school.values |= {"platform_id": platform.pk, "choice_id": "none"}
    school.particular["lti:register"] = {"token": token}
