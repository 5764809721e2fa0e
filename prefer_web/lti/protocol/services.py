"""A course's list of people and its gradebook, on the platform."""

import time
from decimal import Decimal
from typing import Any
from urllib.parse import urljoin

from django.utils import timezone
from django.utils.translation import gettext as _
from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.grade import Grade
from pylti1p3.lineitem import LineItem
from pylti1p3.names_roles import NamesRolesProvisioningService
from pylti1p3.service_connector import ServiceConnector, TServiceConnectorResponse
from requests.structures import CaseInsensitiveDict
from requests.utils import parse_header_links

from prefer_web.lti.models import Course
from prefer_web.lti.protocol.addresses import origin
from prefer_web.lti.protocol.claims import Person
from prefer_web.lti.protocol.connections import Connection, PlatformFault, faults_named
from prefer_web.lti.protocol.keys import registration_of

SCORE_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
COLUMN_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem"
ROSTER_SCOPE = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
REQUEST_SECONDS = 20
# For all the requests of one Services, so that pages without end cannot hold a worker.
ALL_REQUESTS_SECONDS = 180
MAX_PEOPLE = 10_000


class Services:
    """Each method raises PlatformFault."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self.connector = _Connector(registration_of(course.platform), Connection(REQUEST_SECONDS))
        wanted = (SCORE_SCOPE, COLUMN_SCOPE, f"{COLUMN_SCOPE}.readonly")
        scopes = [scope for scope in course.grade_scopes if scope in wanted]
        endpoint: Any = {"scope": scopes, "lineitems": course.columns_url}
        self.gradebook = AssignmentsGradesService(self.connector, endpoint)

    def people(self) -> list[Person]:
        """The active ones, from every page."""
        url: str | None = self.course.roster_url
        roster, found = NamesRolesProvisioningService(self.connector, {}), []
        with faults_named():
            while url:
                page: Any = roster.get_nrps_data(url)
                found += [
                    Person.read(one, one["user_id"], one.get("lis_person_sourcedid"), one["roles"])
                    for one in page["body"]["members"]
                    if (one.get("status") or "Active") == "Active"
                ]
                if len(found) > MAX_PEOPLE:
                    raise PlatformFault(_("The course has over 10,000 people."))
                url = page["next_page_url"]
        return found

    def column_url(self, wanted: LineItem) -> str:
        """Of the column with this tag, which is made if there is none."""
        with faults_named():
            if self.course.columns_url and self.gradebook.can_read_lineitem():
                found = self.gradebook.find_lineitem_by_tag(str(wanted.get_tag()))
                if not found and self.gradebook.can_create_lineitem():
                    found = self.gradebook.create_lineitem(wanted)
                if found and (url := found.get_id()):
                    return url
        raise PlatformFault(
            _("The gradebook has no column for this. Add a link to the assignment, and open it.")
        )

    def send_score(self, column_url: str, subject: str, mark: Decimal | None, most: int) -> None:
        """Without a mark, this clears the earlier one. Comments stay in Prefer."""
        score = (
            Grade()
            .set_user_id(subject)
            .set_activity_progress("Completed")
            .set_grading_progress("Pending" if mark is None else "FullyGraded")
            # A platform refuses a time that is not later than its last, so a retry needs a new one.
            .set_timestamp(timezone.now().isoformat(timespec="milliseconds"))
        )
        if mark is not None:
            score.set_score_given(float(mark)).set_score_maximum(most)
        with faults_named():
            self.gradebook.put_grade(score, LineItem({"id": column_url}))


class _Connector(ServiceConnector):
    """Keeps its tokens to itself: pylti1p3's cache would share them among an issuer's clients."""

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.tokens: dict[str, str] = {}
        self.deadline = time.monotonic() + ALL_REQUESTS_SECONDS

    def _get_cached_access_token(self, scope_key: str) -> str | None:
        return self.tokens.get(scope_key)

    def _cache_access_token(self, scope_key: str, access_token: str, expires_in: float) -> None:
        self.tokens[scope_key] = access_token

    def make_service_request(self, scopes: Any, url: str, **how: Any) -> TServiceConnectorResponse:
        """pylti1p3 would miss the next page behind an unquoted `rel=next`."""
        if time.monotonic() > self.deadline:
            raise TimeoutError
        reply = super().make_service_request(scopes, url, **how)
        links = parse_header_links(CaseInsensitiveDict(reply["headers"]).get("link", ""))
        following = (urljoin(url, link["url"]) for link in links if link.get("rel") == "next")
        reply["next_page_url"] = next_url = next(following, None)
        if next_url and (next_url == url or origin(next_url) != origin(url)):
            raise PlatformFault(_("The platform’s next page is the same one, or on another site."))
        return reply
