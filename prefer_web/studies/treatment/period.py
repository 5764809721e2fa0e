"""The treatment period: when it runs, and the help that it leaves a student."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from paraphrase_engine.errors import InputError
from prefer_web.accounts.models import User
from prefer_web.classes.models import Checking
from prefer_web.library.access import library_store
from prefer_web.studies.locks import locked
from prefer_web.studies.models import Arm, Participant, Period, Study, Tool
from prefer_web.writing.help import Help
from prefer_web.writing.models import Essay


@dataclass(frozen=True, kw_only=True)
class ArmHelp(Help):
    arm: Arm


def arm_limit(user: User, essay: Essay | None) -> ArmHelp | None:
    treated = Participant.objects.in_treatment().filter(student=user)
    participant = treated.select_related("arm__study__period").first()
    if participant is None or (arm := participant.arm) is None:
        return None
    return ArmHelp(
        arm=arm,
        checking=Checking.ANSWERS if Tool.CORRECTIONS in arm.tools else Checking.OFF,
        phrases=Tool.PREFER in arm.tools,
        method=arm.ranking_method,
        rewrites=Tool.REWRITES in arm.tools,
        coach=Tool.COACH in arm.tools,
        reason=_("You are in the study “%s”, and this help is not part of it for you.") % arm.study,
    )


def arm_in(allowed: Help) -> Arm | None:
    return next((part.arm for part in allowed.parts if isinstance(part, ArmHelp)), None)


def own_tool_in(allowed: Help) -> str | None:
    """The arm's thesaurus or link, unless an assignment or a test allows no help with words."""
    others = (part for part in allowed.parts if not isinstance(part, ArmHelp))
    arm = arm_in(allowed)
    if arm and arm.tool in (Tool.THESAURUS, Tool.LINK) and all(part.phrases for part in others):
        return arm.tool
    return None


def withheld_help(study: Study) -> list[str]:
    """Where a class's own settings would keep an arm's help from its students."""
    if study.is_closed or not (period := study.treatment_period) or period.is_over:
        return []
    tools = study.pinned_tools
    return [
        _(
            "The settings of the class %(name)s limit this help: %(tool)s. In the treatment period "
            "they bind every arm, so change them first."
        )
        % {"name": each, "tool": tool.label}
        for each in study.classes.select_related("classroom")
        for tool, allowed in [
            (Tool.CORRECTIONS, each.classroom.checking == Checking.ANSWERS),
            (Tool.REWRITES, each.classroom.rewriting),
        ]
        if tool in tools and not allowed
    ]


def set_period(study: Study, *, starts_at: datetime | None, ends_at: datetime | None) -> None:
    """What has passed stays as it was. Without an end, it lasts as long as was agreed."""
    with locked(study):
        period, now = Period.objects.get(study=study), timezone.now()
        if not study.is_open:
            raise InputError(_("This study is not open."))
        if period.is_over:
            raise InputError(_("The treatment period is over, and cannot begin again."))
        starts_at = period.starts_at if period.has_begun else starts_at and max(starts_at, now)
        if starts_at is None:
            if ends_at:
                raise InputError(_("Give the treatment period a start too."))
        elif ends_at is None:
            ends_at = starts_at + period.longest
        elif ends_at <= starts_at:
            raise InputError(_("The treatment period must end after it starts."))
        elif ends_at > starts_at + period.longest:
            raise InputError(_("That is longer than the consent text says."))
        period.starts_at, period.ends_at = starts_at, ends_at and max(ends_at, now)
        period.save(update_fields=["starts_at", "ends_at"])


def note_library_changes() -> None:
    """The editor reads today's library, whatever a study has frozen for its tests."""
    now = timezone.now()
    running = Period.objects.filter(
        study__state=Study.State.OPEN, starts_at__lte=now, ends_at__gt=now, library_changed_at=None
    )
    for period in running.select_related("study"):
        frozen = period.study.pins.get("versions")
        if frozen and frozen != library_store().current().versions:
            running.filter(pk=period.pk).update(library_changed_at=now)
