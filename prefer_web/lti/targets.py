"""Links from a course to one assignment or study of its class."""

from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from pylti1p3.deep_link import DeepLink
from pylti1p3.deep_link_resource import DeepLinkResource

from prefer_web.assignments.models import Assignment
from prefer_web.classes.models import Classroom
from prefer_web.lti import marks
from prefer_web.lti.models import Course
from prefer_web.lti.protocol.addresses import Site
from prefer_web.lti.protocol.keys import registration_of
from prefer_web.studies.models import Study

Target = Assignment | Study
_DATA = "https://purl.imsglobal.org/spec/lti-dl/claim/data"


def targets_in(classroom: Classroom) -> dict[str, Target]:
    """By the name that a link gives each."""
    studies = Study.objects.filter(classes__classroom=classroom)
    return {
        **{f"assignment-{each.pk}": each for each in classroom.assignments.all()},
        **{f"study-{each.pk}": each for each in studies},
    }


def name_in(url: str) -> str:
    return dict(parse_qsl(urlsplit(url).query)).get("open", "")


def signed_choice(site: Site, course: Course, settings: Any, name: str) -> str:
    """The answer to a deep linking request. A name of no target chooses nothing."""
    links = []
    if target := targets_in(course.classroom).get(name):
        link = DeepLinkResource().set_url(f"{site.launch_url}?{urlencode({'open': name})}")
        links.append(link.set_title(target.title))
        if isinstance(target, Assignment) and settings.get("accept_lineitem") is not False:
            link.set_lineitem(marks.column_for(target))
    answer = DeepLink(registration_of(course.platform), course.deployment, settings)
    claims = answer.get_message_jwt(links)
    if claims[_DATA] is None:
        del claims[_DATA]
    return answer.encode_jwt(claims)
