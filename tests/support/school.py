"""One of everything, so that every URL has something behind it."""

from dataclasses import asdict

import pytest
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone

from paraphrase_engine.english.spans import Span
from paraphrase_engine.library.builds.request import Request
from prefer_web.accounts.models import Invitation, Role
from prefer_web.library.models import Job
from prefer_web.studies.comparisons.candidates import create_comparison, fetch_next_phrase
from prefer_web.studies.models import Tool
from prefer_web.studies.scores import panels, ratings
from prefer_web.studies.simulation import simulate_study
from prefer_web.studies.targets import Marked
from prefer_web.studies.treatment.pins import current_versions
from prefer_web.writing.essays import create_sample_essay
from prefer_web.writing.hand_ins import hand_in
from tests.support.people import add_students, make_user
from tests.support.studies import start_post_test

OFFER = {"text": "large", "start": 2, "end": 5, "replacement": "large", "doubtful": False}


def all_urls(resolver=None, namespace="", parameters=()):
    """{name: its parameters}, for every URL of the site."""
    found = {}
    for entry in (resolver or get_resolver()).url_patterns:
        own = (*parameters, *entry.pattern.converters)
        if isinstance(entry, URLResolver):
            found |= all_urls(entry, f"{entry.namespace}:" if entry.namespace else namespace, own)
        else:
            found[f"{namespace}{entry.name or entry.pattern}"] = own
    return found


class School:
    def __init__(self, people, values, particular):
        self.people, self._values, self._particular = people, values, particular
        self.urls = all_urls()

    def path(self, name):
        values = self._values | self._particular.get(name, {})
        return reverse(name, kwargs={key: values[key] for key in self.urls[name]})


@pytest.fixture
def school(phrases_worker, admin, teacher, student, outsider, study):
    """The student writes. Three classmates sit the open study's post-test, one in each arm."""
    people = {"admin": admin, "teacher": teacher, "student": student, "outsider": outsider}
    people["other teacher"] = make_user("other-teacher", Role.TEACHER)
    people["other rater"] = make_user("other-rater", Role.RATER)
    tools = (Tool.PREFER, Tool.THESAURUS, Tool.LINK)
    attempts = {}
    for tool, sitter in zip(tools, add_students(study.classroom, 3), strict=True):
        people[f"{tool} arm"], attempts[tool] = sitter, start_post_test(study, sitter, tool)

    essay, member = create_sample_essay(student), student.memberships.get()
    lookup = student.lookups.create(
        essay=essay, phrase="big", key="big", sentence="A big dog.", offers=[OFFER], found=True
    )
    closed = simulate_study(teacher, slug="closed", students=12)
    seat = closed.panel.raters.first()
    people["rater"] = seat.user
    comparison = create_comparison(
        teacher,
        title="Methods",
        methods=["prw"],
        phrases=[Marked("big", (Span(0, 3),))],
        pins={"versions": current_versions(), "models": {}},
    )
    while fetch_next_phrase(comparison.pk):
        pass
    panels.seat(comparison.panel, seat.user)
    invitation = Invitation.objects.create(name="New teacher", invited_by=admin)

    values = {
        "essay_id": essay.pk,
        "version_id": essay.versions.create(text="Earlier.", written_at=timezone.now()).pk,
        "lookup_id": lookup.pk,
        "rank": 0,
        "saved_id": student.phrasebook.create(phrase="big", paraphrase="large").pk,
        "job_id": student.rewrites.create(essay=essay, sentence="A dog.", state="done").pk,
        "user_id": outsider.pk,
        "invitation_id": invitation.pk,
        "class_id": study.classroom_id,
        "member_id": member.pk,
        "hand_in_id": hand_in(member, essay).pk,
        "name": "sample",
        "pk": Job.objects.create(request=asdict(Request("ours")), state="failed", error="Cut").pk,
        "slug": study.slug,
        "kind": "post",
        "number": 1,
        "use_id": attempts[Tool.PREFER].tool_uses.create(phrase="big", offers=["large"]).pk,
        "arm_id": study.arms.get(tool=Tool.LINK).pk,
        "token": ratings.disagreements(closed)[0].token,
        "panel_id": closed.panel_id,
        "rater_id": seat.pk,
        "comparison_id": comparison.pk,
        "phrase_id": comparison.phrases.get().pk,
    }
    after_closing = [
        "raters",
        "rate",
        "rate_answer",
        "adjudicate",
        "results",
        "export",
        "zip",
        "xlsx",
    ]
    particular = {f"studies:{name}": {"slug": closed.slug} for name in after_closing}
    particular["accounts:invitation"] = {"token": invitation.token}
    particular["classes:handover"] = {"user_id": teacher.pk}
    particular["library:fetch"] = {"name": "conceptnet"}
    return School(people, values, particular)
