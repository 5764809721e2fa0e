"""Agreeing, declining and withdrawing."""

from django.db.models import F
from django.utils.translation import gettext as _

from paraphrase_engine.errors import InputError
from prefer_web.accounts.models import User, random_code
from prefer_web.studies.locks import locked
from prefer_web.studies.models import Consent, Study


def decide(study: Study, student: User, *, agrees: bool) -> None:
    """Someone who declined may still agree. Someone who agreed leaves by withdrawing."""
    with locked(study):
        if not study.is_open:
            raise InputError(_("This study has ended."))
        if study.consents.filter(student=student).exclude(decision=Consent.Decision.DECLINED):
            return
        decision = Consent.Decision.AGREED if agrees else Consent.Decision.DECLINED
        study.consents.update_or_create(student=student, defaults={"decision": decision})
        if agrees:
            study.participants.create(student=student, code=f"P-{random_code(7).upper()}")


def withdraw(study: Study, student: User) -> None:
    """Deletes their answers, ratings, look-ups and arm, and adds one to a count."""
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
