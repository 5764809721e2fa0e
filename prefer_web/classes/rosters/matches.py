"""Which rows of a roster are students whom the teacher already has.

A wrong match gives one student another's essays, and a missed one a second, empty account. So a
match that rests on a name alone, or on an ID alone, is shown to the teacher, who can overrule it.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto

import regex
from django.utils.text import slugify

from prefer_web.accounts.models import User
from prefer_web.accounts.names import loose_spelling
from prefer_web.classes.models import Classroom
from prefer_web.classes.rosters.acquaintances import Acquaintance, acquaintances_of, number_key
from prefer_web.classes.rosters.entries import Entry, name_key

# Bounds the work for a list in which thousands share a name or an address.
_MAX_CANDIDATES = 50
_NAME_PART = regex.compile(r"[\p{Han}\p{Hangul}]|[^\W\p{Han}\p{Hangul}]+")


class Doubt(StrEnum):
    NAME_ALONE = auto()
    OTHER_SPELLING = auto()
    OTHER_ID = auto()
    OTHER_NAME = auto()


@dataclass(frozen=True)
class Match:
    entry: Entry
    candidate: Acquaintance | None = None
    doubt: Doubt | None = None
    # Whether the row is taken to be the candidate.
    same: bool = False

    @property
    def known(self) -> Acquaintance | None:
        return self.candidate if self.same else None

    @property
    def in_class(self) -> bool:
        return bool(self.known and self.known.member)

    @property
    def question(self) -> str:
        """Names the pair, so that an answer cannot apply to someone who has joined since."""
        return f"{self.entry.row}:{self.candidate.student.pk}" if self.candidate else ""


def match_roster(
    classroom: Classroom,
    entries: Sequence[Entry],
    overruled: Collection[str] = (),
    *,
    by: User | None = None,
) -> list[Match]:
    """`overruled` holds the questions of the doubtful matches that the teacher turned round.

    `by` is the teacher who brings the list, if not the main one.
    """
    found = _Search(acquaintances_of(classroom, by or classroom.teacher), entries).pair_up()
    doubts = Counter(match.doubt for match in found if match.candidate)
    familiar = doubts[None] + doubts[Doubt.NAME_ALONE] + doubts[Doubt.OTHER_ID]
    # One namesake is a coincidence. A list of them is the same class again.
    same_list = 2 * familiar > len(entries)
    renumbered = same_list and doubts[Doubt.OTHER_ID] > max(1, doubts[None])

    def presumed(match: Match, known: Acquaintance) -> bool:
        if match.doubt == Doubt.NAME_ALONE:
            return known.belongs_here or (same_list and known.may_be_returning)
        if match.doubt == Doubt.OTHER_ID:
            return (
                renumbered and known.may_be_returning and not (match.entry.email and known.emails)
            )
        return match.doubt is None

    def settled(match: Match) -> Match:
        if match.candidate is None:
            return match
        turned = match.doubt is not None and match.question in overruled
        return replace(match, same=presumed(match, match.candidate) != turned)

    return [settled(match) for match in found]


class _Search:
    """Pairs rows with acquaintances, the surest pairs first and nobody twice."""

    def __init__(self, acquaintances: Sequence[Acquaintance], entries: Sequence[Entry]) -> None:
        self.matches = [Match(entry) for entry in entries]
        self.taken: set[Acquaintance] = set()
        self.listed_numbers = {number_key(entry.number) for entry in entries}
        self.by_id = _index(acquaintances, lambda known: known.numbers | known.emails)
        self.by_name = _index(acquaintances, lambda known: set(map(_parts, known.names)))

    def pair_up(self) -> list[Match]:
        self._pair(self._with_same_id, _same_name, None)
        self._pair(self._with_same_id, _plainly_the_same, None)
        self._pair(self._namesakes, self._only_the_name_tells, Doubt.NAME_ALONE)
        self._pair(self._namesakes, _same_name, Doubt.OTHER_ID)
        self._pair(
            self._with_same_id, lambda _entry, known: known.may_be_returning, Doubt.OTHER_NAME
        )
        self._pair(self._namesakes, self._nothing_differs, Doubt.OTHER_SPELLING)
        return self.matches

    def _pair(
        self,
        candidates: Callable[[Entry], list[Acquaintance]],
        fits: Callable[[Entry, Acquaintance], bool],
        doubt: Doubt | None,
    ) -> None:
        for position, match in enumerate(self.matches):
            if match.candidate is None:
                free = (known for known in candidates(match.entry) if known not in self.taken)
                if known := next((known for known in free if fits(match.entry, known)), None):
                    self.taken.add(known)
                    self.matches[position] = Match(match.entry, known, doubt)

    def _with_same_id(self, entry: Entry) -> list[Acquaintance]:
        keys = [*_numbers(entry), entry.email]
        found = [known for key in keys for known in self.by_id.get(key, [])]
        return sorted(found, key=lambda known: (not known.member, not known.belongs_here))

    def _namesakes(self, entry: Entry) -> list[Acquaintance]:
        return self.by_name.get(_parts(entry.name), [])

    def _nothing_differs(self, entry: Entry, known: Acquaintance) -> bool:
        # An ID that this list gives to somebody else was only a place in the earlier list.
        other_id = entry.number and known.numbers - self.listed_numbers
        return not (other_id or (entry.email and known.emails))

    def _only_the_name_tells(self, entry: Entry, known: Acquaintance) -> bool:
        return _same_name(entry, known) and self._nothing_differs(entry, known)


def _index(
    acquaintances: Sequence[Acquaintance], keys: Callable[[Acquaintance], Iterable[object]]
) -> dict[object, list[Acquaintance]]:
    index = defaultdict(list)
    for known in acquaintances:
        for key in keys(known):
            index[key].append(known)
    return {key: found[:_MAX_CANDIDATES] for key, found in index.items()}


def _numbers(entry: Entry) -> list[str]:
    """Schools often make logins and addresses from IDs."""
    numbers = [entry.number, *entry.other_numbers, entry.email, entry.email.partition("@")[0]]
    return [number_key(number) for number in numbers]


def _parts(name: str) -> tuple[str, ...]:
    """What stays the same whichever way round, and with or without accents, a name is written."""
    return tuple(sorted(_NAME_PART.findall(loose_spelling(name))))


def _same_name(entry: Entry, known: Acquaintance) -> bool:
    in_username = slugify(entry.name) in known.names
    return in_username or name_key(entry.name) in map(name_key, known.names)


def _plainly_the_same(entry: Entry, known: Acquaintance) -> bool:
    """For two who share an ID or an address. Brothers and sisters may share the address."""
    new = set(_parts(entry.name))
    olds = [set(_parts(name)) for name in (*known.names, str(known.student))]
    if known.may_be_returning and number_key(entry.number) in known.numbers:
        # One list may leave out a middle name, or have been read without its first names.
        return any(old and (old <= new or new <= old) for old in olds)
    return new in olds
