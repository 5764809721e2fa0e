"""What a platform says of a person and a course, read into plain values."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from prefer_web.core.forms import storable
from prefer_web.lti.models import MAX_ID_CHARACTERS

LTI = "https://purl.imsglobal.org/spec/lti/claim/"
_GRADES = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
_ROSTER = "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"
_CHOICE = "https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings"
# A course role, bare or in full. Of "membership/Instructor#TeachingAssistant", the first part.
_COURSE_ROLE = re.compile(
    r"(?:http://purl\.imsglobal\.org/vocab/lis/v2/membership[#/])?(\w+)(?:#\w+)?"
)


class CourseRole(Enum):
    TEACHER = auto()
    STUDENT = auto()


@dataclass(frozen=True)
class Person:
    subject: str
    name: str
    number: str
    role: CourseRole | None

    @classmethod
    def read(cls, about: Mapping[str, Any], subject: Any, number: Any, roles: Any) -> "Person":
        parts = (about.get("given_name"), about.get("family_name"))
        name = _line(about.get("name")) or _line(" ".join(filter(None, parts)))
        return cls(identifier(subject), name[:200], _line(number)[:100], _course_role(roles))


@dataclass(frozen=True)
class Launch:
    person: Person
    deployment: str
    target: str
    course_id: str
    course_title: str
    roster_url: str
    columns_url: str
    # The gradebook's column for the link that was followed.
    column_url: str
    grade_scopes: list[str]
    # The settings of a deep linking request.
    choice: dict[str, Any] | None

    @classmethod
    def read(cls, claims: Mapping[str, Any]) -> "Launch":
        course, grades, roster, records = (
            claims.get(name) or {} for name in (LTI + "context", _GRADES, _ROSTER, LTI + "lis")
        )
        number = records.get("person_sourcedid")
        is_choice = claims[LTI + "message_type"] == "LtiDeepLinkingRequest"
        return cls(
            person=Person.read(claims, claims["sub"], number, claims[LTI + "roles"]),
            deployment=identifier(claims[LTI + "deployment_id"]),
            target=_line(claims.get(LTI + "target_link_uri")),
            course_id=identifier(course["id"]) if course else "",
            course_title=_line(course.get("title") or course.get("label"))[:100],
            roster_url=_line(roster.get("context_memberships_url")),
            columns_url=_line(grades.get("lineitems")),
            column_url=_line(grades.get("lineitem")),
            grade_scopes=[_line(scope) for scope in grades.get("scope") or []],
            choice=claims[_CHOICE] if is_choice else None,
        )


def identifier(value: Any) -> str:
    """Never tidied or cut, which could make two people one."""
    text = str(value) if type(value) in (str, int) else ""
    if not (0 < len(text) <= MAX_ID_CHARACTERS and text.isprintable()):
        raise ValueError("An ID is missing, or longer than LTI allows.")
    return text


def _line(value: Any) -> str:
    return " ".join(storable(str(value or "")).encode(errors="replace").decode().split())


def _course_role(roles: Iterable[str]) -> CourseRole | None:
    """Not roles in the institution: Canvas sends Instructor to whoever teaches anything."""
    names = {found[1] for role in roles if (found := _COURSE_ROLE.fullmatch(role))}
    if names & {"Instructor", "TeachingAssistant", "Administrator"}:
        return CourseRole.TEACHER
    return CourseRole.STUDENT if "Learner" in names else None
