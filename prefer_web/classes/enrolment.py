"""Bringing a roster's students into a class, once each."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction

from prefer_web.accounts.models import User
from prefer_web.accounts.passwords import Slip, create_accounts
from prefer_web.classes.models import Classroom, Membership
from prefer_web.classes.rosters import Entry, name_key


@dataclass(frozen=True)
class Match:
    entry: Entry
    # Their place in this class or, failing that, in another of the same teacher's.
    known: Membership | None
    in_class: bool


def match_roster(classroom: Classroom, entries: Sequence[Entry]) -> list[Match]:
    """Other teachers' students never match: whoever enrols a student can reset their password."""
    members = Membership.objects.filter(classroom__teacher_id=classroom.teacher_id)
    by_number: dict[str, Membership] = {}
    by_name: dict[str, list[Membership]] = defaultdict(list)
    for member in sorted(
        members.select_related("student"), key=lambda m: m.classroom_id != classroom.pk
    ):
        by_name[name_key(str(member))].append(member)
        if member.number and member.classroom_id == classroom.pk:
            by_number[member.number.casefold()] = member
    numbered = [by_number.get(entry.number.casefold()) for entry in entries]
    claimed = {member.student_id for member in numbered if member}
    matches = []
    for entry, known in zip(entries, numbered, strict=True):
        if known is None:
            namesakes = (m for m in by_name[name_key(entry.name)] if m.student_id not in claimed)
            known = next((m for m in namesakes if _same_person(entry, m, classroom)), None)
        if known:
            claimed.add(known.student_id)
        matches.append(Match(entry, known, bool(known and known.classroom_id == classroom.pk)))
    return matches


def _same_person(entry: Entry, namesake: Membership, classroom: Classroom) -> bool:
    details = [
        # Excel drops leading zeros whenever it saves a CSV again.
        (entry.number.casefold().lstrip("0"), namesake.number.casefold().lstrip("0")),
        (entry.email, namesake.email),
    ]
    comparable = [new == old for new, old in details if new and old]
    return any(comparable) if comparable else namesake.classroom_id == classroom.pk


@transaction.atomic
def enrol(classroom: Classroom, entries: Sequence[Entry]) -> list[Slip]:
    """Returns a slip for each new account."""
    # A double click must not enrol everybody twice.
    User.objects.select_for_update(no_key=True).get(pk=classroom.teacher_id)
    new_users, joining, updated = [], [], []
    for match in match_roster(classroom, entries):
        entry = match.entry
        if match.known and match.in_class:
            member = match.known
            before = (member.number, member.email, member.group)
            member.number, member.email = member.number or entry.number, entry.email or member.email
            member.group = entry.group or member.group
            if before != (member.number, member.email, member.group):
                updated.append(member)
            continue
        if match.known:
            student = match.known.student
        else:
            wish = entry.number or entry.email.partition("@")[0] or entry.name
            student = User(username=wish, name=entry.name, created_by_id=classroom.teacher_id)
            new_users.append(student)
        joining.append(
            Membership(
                classroom=classroom,
                student=student,
                roster_name=entry.name,
                number=entry.number,
                email=entry.email,
                group=entry.group,
            )
        )
    slips = create_accounts(new_users)
    Membership.objects.bulk_create(joining)
    Membership.objects.bulk_update(updated, ["number", "email", "group"], batch_size=200)
    return slips
