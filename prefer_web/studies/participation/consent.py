"""Agreeing, declining and withdrawing."""

from django.db.models import F
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from paraphrase_engine.errors import InputError
from prefer_web.accounts.models import User, random_code
from prefer_web.studies.background import questions_of
from prefer_web.studies.locks import locked
from prefer_web.studies.models import Consent, Participant, Study


def full_text(study: Study) -> str:
    """The teacher's text, then what the design does to a student. Opening stores the two as one."""
    if not study.is_draft:
        return study.consent_text
    parts = [study.consent_text]
    if period := study.treatment_period:
        weeks = ngettext("%d week", "%d weeks", period.weeks) % period.weeks
        parts += [
            _(
                "Your help between the tests: for up to %s, chance decides which help you get in "
                "all your writing in Prefer, also in assignments and for other classes. It may be "
                "less than you have now, or none. Your usual help comes back afterwards, or at "
                "once if you withdraw."
            )
            % weeks,
            _(
                "In that time, Prefer counts for the study how often you ask for help, accept it "
                "and practise each day. The study keeps none of your essays, and none of the "
                "words that you look up there. The counts stay if you delete an essay or your "
                "history. They are deleted if you withdraw."
            ),
        ]
    if not study.aided_post_test:
        parts.append(_("All the tests are written without help."))
    if questions_of(study):
        parts.append(
            _("You are also asked a few questions about yourself. You may leave any of them empty.")
        )
    return "\n\n".join(parts)


def decide(study: Study, student: User, *, agrees: bool) -> None:
    """Someone who declined may still agree. Someone who agreed leaves by withdrawing."""
    with locked(study):
        if not study.is_open:
            raise InputError(_("This study has ended."))
        if study.consents.filter(student=student).exclude(decision=Consent.Decision.DECLINED):
            return
        if agrees and study.treatment_period:
            _require_no_other_period(student)
        decision = Consent.Decision.AGREED if agrees else Consent.Decision.DECLINED
        study.consents.update_or_create(student=student, defaults={"decision": decision})
        if agrees:
            study.participants.create(student=student, code=f"P-{random_code(7).upper()}")


def _require_no_other_period(student: User) -> None:
    """Two arms at once would spoil both studies, and neither consent text would be true."""
    User.objects.select_for_update(no_key=True).get(pk=student.pk)
    if other := Participant.objects.before_their_post_test().filter(student=student).first():
        raise InputError(
            _(
                "You are already in the study “%s”, which also decides your help for some weeks. "
                "You can join this one when those weeks are over."
            )
            % other.study
        )


def withdraw(study: Study, student: User) -> None:
    """Deletes their arm and all that the study recorded of them, and adds one to a count."""
    with locked(study):
        participant = study.participants.select_for_update().filter(student=student).first()
        if participant is None:
            return
        if participant.arm_id:
            study.arms.filter(pk=participant.arm_id).update(withdrawn=F("withdrawn") + 1)
        else:
            study.withdrawn_before_allocation += 1
            study.save(update_fields=["withdrawn_before_allocation"])
        # Waits for a draft that is being saved.
        list(participant.attempts.select_for_update())
        participant.delete()
        study.extra_times.filter(student=student).delete()
        study.consents.update_or_create(
            student=student, defaults={"decision": Consent.Decision.WITHDRAWN}
        )
