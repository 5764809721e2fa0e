"""A student's side: starting, handing in and taking back."""

from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from paraphrase_engine.errors import InputError
from prefer_web.accounts.models import User
from prefer_web.assignments.models import Assignment, Draft, Feedback, Marking, Work
from prefer_web.writing import storage
from prefer_web.writing.accepted import Accepted
from prefer_web.writing.hand_ins import copy_of
from prefer_web.writing.models import Essay, Version


def locked(work_id: int) -> Work:
    """Whatever changes a work's drafts or feedback holds its row."""
    return Work.objects.select_for_update(no_key=True).get(pk=work_id)


@transaction.atomic
def start(assignment: Assignment, student: User) -> Essay:
    """The essay to write in. If it was deleted, a new one goes on from the newest draft."""
    work = locked(assignment.works.get_or_create(student=student)[0].pk)
    if work.essay is None:
        assignment.classroom.require_current()
        work.essay = Essay(owner=student, title=assignment.title)
        if newest := work.drafts.last():
            work.essay.text, work.essay.accepted = newest.text, _help_in(newest)
        storage.store(student.pk, work.essay)
        work.save(update_fields=["essay"])
    return work.essay


def _help_in(draft: Draft) -> list[Accepted]:
    """Its record of help as an essay keeps one, without the rows that offered it."""
    record = []
    for edit in draft.accepted:
        places = [(edit["start"], edit["end"])] if "start" in edit else edit.get("remains")
        entry = Accepted(
            kind=edit["kind"],
            source=0,
            rank=0,
            original=edit["original"],
            replacement=edit["replacement"],
            start=places[0][0] if places else None,
            end=places[-1][1] if places else None,
            before="",
            after="",
        )
        if "mistakes" in edit:
            entry["mistakes"] = edit["mistakes"]
        record.append(entry)
    return record


def require_ready(work: Work) -> Essay:
    """The essay, if it can be handed in now."""
    assignment, essay = work.assignment, work.essay
    assignment.classroom.require_current()
    if not assignment.classroom.members.filter(student=work.student_id).exists():
        raise InputError(_("You are no longer in this class."))
    if not assignment.is_open:
        raise InputError(_("This assignment is not open yet."))
    if work.state == Work.State.RETURNED:
        raise InputError(_("This work is finished. To send a new draft, ask your teacher first."))
    if essay is None or not essay.text.strip():
        raise InputError(_("Write your text first."))
    if work.drafts.values_list("text", flat=True).last() == essay.text:
        raise InputError(_("You have handed in this text already. Change it first."))
    return essay


def revision_asked(work: Work) -> bool:
    return work.drafts.filter(feedback__revise=True).exists()


@transaction.atomic
def hand_in(work: Work) -> Draft:
    work = locked(work.pk)
    draft = Draft(
        work=work,
        number=work.drafts.count() + 1,
        asked_for=revision_asked(work),
        **copy_of(require_ready(work)),
    )
    storage.store(work.student_id, draft)
    mark_late(Work.objects.filter(pk=work.pk), work.assignment.late_from)
    settle(work)
    draft.refresh_from_db(fields=["late"])
    return draft


def why_it_stays(draft: Draft) -> str | None:
    """Why the draft cannot be taken back, if it cannot."""
    marking = Marking.objects.filter(draft=draft).first()
    if (marking and not marking.is_blank) or Feedback.objects.filter(draft=draft).exists():
        return _("Your teacher has started to mark this draft, so you cannot take it back.")
    if draft.work.drafts.filter(number__gt=draft.number).exists():
        return _("You can take back only your newest draft.")
    if draft.work.assignment.classroom.archived:
        return _("This class is archived, so its drafts stay.")
    return None


@transaction.atomic
def take_back(draft: Draft) -> None:
    work = locked(draft.work_id)
    if reason := why_it_stays(draft):
        raise InputError(reason)
    # The draft may be the only copy of its text.
    essay = start(work.assignment, work.student)
    if essay.text != draft.text and not essay.versions.filter(text=draft.text).exists():
        # It takes the draft's room, so a full storage does not refuse it.
        Version.objects.create(
            essay=essay,
            title=draft.title,
            text=draft.text,
            accepted=_help_in(draft),
            written_at=draft.handed_in_at,
        )
    draft.delete()
    storage.freed(work.student_id)
    settle(work)


def mark_late(works: QuerySet[Work], late_from: datetime | None) -> None:
    """Also when the deadline has moved."""
    drafts = Draft.objects.filter(work__in=works)
    works.update(late=False)
    drafts.update(late=False)
    if late_from:
        drafts.filter(handed_in_at__gte=late_from, asked_for=False).update(late=True)
        works.filter(drafts__late=True).update(late=True)


def settle(work: Work) -> None:
    """Sets all that follows from the drafts and their feedback."""
    drafts = list(work.drafts.defer("text", "accepted"))
    returned = list(Feedback.objects.filter(draft__work=work).order_by("draft__number"))
    if not drafts:
        work.state = Work.State.WRITING
    elif not returned or returned[-1].draft_id != drafts[-1].pk:
        work.state = Work.State.HANDED_IN
    else:
        work.state = Work.State.REVISING if returned[-1].revise else Work.State.RETURNED
    work.handed_in_at = drafts[-1].handed_in_at if drafts else None
    work.late = any(draft.late for draft in drafts)
    work.mark = next((each.mark for each in reversed(returned) if each.mark is not None), None)
    work.returned_at = max((each.returned_at for each in returned), default=None)
    work.save(update_fields=["state", "handed_in_at", "late", "mark", "returned_at"])
