from dataclasses import asdict

from paraphrase_engine.library.builds.request import Request
from prefer_web.library.models import Job
from tests.support.roles import SIGNED_IN

RULES = [
    (SIGNED_IN, "credits"),
    (
        {"admin"},
        """index source enable disable switch remove add upload fetch job approve cancel retry
        discard try blocked unblock""",
    ),
]


def furnish(school):
    job = Job.objects.create(request=asdict(Request("ours")), state="failed", error="Cut")
    school.values |= {"name": "sample", "pk": job.pk}
    school.particular["library:fetch"] = {"name": "conceptnet"}
    school.forms["library:switch"] = {"version": 1}
