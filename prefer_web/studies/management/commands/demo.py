from typing import Any

from django.db import transaction

from prefer_web.accounts.models import Role, User
from prefer_web.accounts.passwords import create_accounts, reset_passwords
from prefer_web.assignments.demo import add_demo_assignment
from prefer_web.cli import PreferCommand
from prefer_web.studies.models import Study
from prefer_web.studies.simulation import simulate_study
from prefer_web.writing.essays import create_sample_essay
from prefer_web.writing.hand_ins import hand_in

SLUG = "demo"
STUDENTS = 55


class Command(PreferCommand):
    help = "Makes a simulated class, assignment and finished study, and prints sign-ins for them."

    def handle(self, *args: Any, **options: Any) -> None:
        with transaction.atomic():
            study = Study.objects.filter(slug=SLUG).first() or _make_demo()
            slips = reset_passwords(_cast(study), by=None)
        self.stdout.write(f"The study “{SLUG}” is ready. Its students and scores are simulated.")
        self.stdout.write(
            f"Start Prefer, sign in as the teacher, and open /studies/{SLUG}/results/"
        )
        self.stdout.write(f"\n{'Role':<9}{'Username':<20}Password")
        for slip in slips:
            self.stdout.write(f"{slip.user.role:<9}{slip.user.username:<19} {slip.password}")


def _cast(study: Study) -> list[User]:
    """Never a real person, to whom an admin may have handed the class over."""
    made_up = User.objects.filter(username__startswith=f"{SLUG}-").order_by("pk")
    teacher = made_up.filter(pk=study.classroom.teacher_id)
    cast = [
        made_up.filter(pk__in=teacher.values("created_by")).first(),
        teacher.first(),
        *made_up.filter(seats__panel=study.panel),
        made_up.filter(memberships__classroom=study.classroom).first(),
    ]
    return list(filter(None, cast))


def _make_demo() -> Study:
    admin = User(username=f"{SLUG}-admin", name="Demo admin", role=Role.ADMIN)
    create_accounts([admin])
    teacher = User(
        username=f"{SLUG}-teacher", name="Demo teacher", role=Role.TEACHER, created_by=admin
    )
    create_accounts([teacher])
    study = simulate_study(teacher, slug=SLUG, students=STUDENTS)
    member = study.classroom.members.earliest("pk")
    hand_in(member, create_sample_essay(member.student))
    add_demo_assignment(study.classroom)
    return study
