from datetime import timedelta

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from prefer_web.accounts.models import User, new_token
from prefer_web.assignments.models import Assignment, Work
from prefer_web.classes.models import Classroom
from prefer_web.lti.protocol.addresses import validate_safe

# LTI's limit for the ID of a person, a course or a deployment.
MAX_ID_CHARACTERS = 255
HANDSHAKE_LIFETIME = timedelta(minutes=10)
REGISTRATION_LIFETIME = timedelta(days=1)
# Before each further try: three days in all.
RETRY_WAITS = [
    timedelta(minutes=minutes) for minutes in (0.25, 0.5, 1, 5, 15, 60, 240, *[12 * 60] * 6)
]


class SigningKey(models.Model):
    """Our one key pair, as PEM. In the database, every worker and every backup has it."""

    private = models.TextField()
    public = models.TextField()

    def __str__(self) -> str:
        return "Signing key"


class Platform(models.Model):
    """One registration of Prefer in a learning platform."""

    issuer = models.CharField(_("Issuer"), max_length=500, validators=[validate_safe])
    client_id = models.CharField(_("Client ID"), max_length=MAX_ID_CHARACTERS)
    deployments = models.JSONField(default=list)
    auth_url = models.CharField(_("Authentication URL"), max_length=500, validators=[validate_safe])
    token_url = models.CharField(_("Access token URL"), max_length=500, validators=[validate_safe])
    keyset_url = models.CharField(
        _("Public keyset URL"), max_length=500, validators=[validate_safe]
    )
    token_audience = models.CharField(
        _("Audience for access tokens"),
        max_length=500,
        blank=True,
        help_text=_("Leave it empty unless the platform names one."),
    )
    keys = models.JSONField(default=list)
    keys_asked_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["issuer", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["issuer", "client_id"], name="platform_once")
        ]

    def __str__(self) -> str:
        return self.issuer


class RegistrationLinkQuerySet(models.QuerySet["RegistrationLink"]):
    def valid(self) -> "RegistrationLinkQuerySet":
        return self.filter(made_at__gt=timezone.now() - REGISTRATION_LIFETIME)


class RegistrationLink(models.Model):
    """Lets one platform register itself, in a frame that an admin's sign-in does not reach."""

    token = models.CharField(max_length=40, unique=True, default=new_token)
    made_at = models.DateTimeField(auto_now_add=True)

    objects = RegistrationLinkQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Registration link {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("lti:register", args=[self.token])


class HandshakeQuerySet(models.QuerySet["Handshake"]):
    def open(self) -> "HandshakeQuerySet":
        return self.filter(made_at__gt=timezone.now() - HANDSHAKE_LIFETIME)

    def lapsed(self) -> "HandshakeQuerySet":
        return self.filter(made_at__lte=timezone.now() - HANDSHAKE_LIFETIME)


class Handshake(models.Model):
    """A launch that waits for its token, and is deleted when one comes."""

    platform = models.ForeignKey(Platform, models.CASCADE, related_name="+")
    state = models.CharField(max_length=40, unique=True, default=new_token)
    nonce = models.CharField(max_length=40, default=new_token)
    made_at = models.DateTimeField(auto_now_add=True, db_index=True)

    objects = HandshakeQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Handshake {self.pk}"


class Identity(models.Model):
    """Who an account is on a platform. It outlasts a registration, which may be made again."""

    issuer = models.CharField(max_length=500)
    subject = models.CharField(max_length=MAX_ID_CHARACTERS)
    user = models.ForeignKey(User, models.CASCADE, related_name="identities")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["issuer", "subject"], name="identity_once"),
            models.UniqueConstraint(fields=["issuer", "user"], name="one_identity_an_issuer"),
        ]

    def __str__(self) -> str:
        return self.issuer


class Course(models.Model):
    platform = models.ForeignKey(Platform, models.CASCADE, related_name="courses")
    # A course's ID is unique only within its deployment.
    deployment = models.CharField(max_length=MAX_ID_CHARACTERS)
    context_id = models.CharField(max_length=MAX_ID_CHARACTERS)
    classroom = models.OneToOneField(Classroom, models.CASCADE, related_name="course")
    title = models.CharField(max_length=100, blank=True)
    roster_url = models.TextField(blank=True)
    columns_url = models.TextField(blank=True)
    grade_scopes = models.JSONField(default=list)
    # One worker at a time has a course, so that its marks arrive in order and no column doubles.
    held_until = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["platform", "deployment", "context_id"], name="course_once"
            )
        ]

    def __str__(self) -> str:
        return self.title


class Seat(models.Model):
    """Someone whom the course's list has named."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="seats")
    identity = models.ForeignKey(Identity, models.CASCADE, related_name="seats")
    # The newest list lacks them.
    left = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "identity"], name="one_seat")]

    def __str__(self) -> str:
        return f"Seat {self.pk}"


class Column(models.Model):
    """Where an assignment's marks go in the platform's gradebook."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="columns")
    assignment = models.OneToOneField(Assignment, models.CASCADE, related_name="+")
    url = models.TextField()
    # It belongs to a link that someone followed, and was not made or guessed by Prefer.
    of_link = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Column {self.pk}"


class Job(models.Model):
    """The row is the truth. A message only tells a worker to look."""

    asked_at = models.DateTimeField(default=timezone.now)
    # None once it is done, or given up.
    due_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)
    done_at = models.DateTimeField(null=True)
    tries = models.PositiveSmallIntegerField(default=0)
    fault = models.TextField(blank=True)

    class Meta:
        abstract = True

    @staticmethod
    def afresh() -> dict[str, object]:
        now = timezone.now()
        return {"asked_at": now, "due_at": now, "tries": 0, "fault": ""}

    def succeed(self) -> None:
        self._settle(due_at=None, done_at=timezone.now(), fault="")

    def fail(self, fault: object) -> None:
        waits = RETRY_WAITS[self.tries :]
        due_at = timezone.now() + waits[0] if waits else None
        self._settle(due_at=due_at, tries=self.tries + 1, fault=str(fault))

    def _settle(self, **fields: object) -> None:
        """Unless it has been asked for again meanwhile."""
        type(self)._default_manager.filter(pk=self.pk, asked_at=self.asked_at).update(**fields)


class RosterJob(Job):
    course = models.OneToOneField(Course, models.CASCADE, related_name="roster_job")

    def __str__(self) -> str:
        return f"Roster job {self.pk}"


class DeliveryQuerySet(models.QuerySet["Delivery"]):
    def failed(self) -> "DeliveryQuerySet":
        return self.filter(~Q(fault=""), work__in=Work.objects.of_members())


class Delivery(Job):
    """Sends the mark that the work has at that moment."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="deliveries")
    work = models.OneToOneField(Work, models.CASCADE, related_name="delivery")

    objects = DeliveryQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Delivery {self.pk}"
