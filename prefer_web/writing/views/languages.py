"""Which first languages the students have, and which of them the library serves."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import OuterRef, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from paraphrase_engine.library.builds.catalogue import LANGUAGES
from paraphrase_engine.library.overview import Listing, overview
from paraphrase_engine.library.records import Register
from paraphrase_engine.library.scripts import source_language
from prefer_web.accounts.access import require_admin
from prefer_web.accounts.models import Role, User
from prefer_web.classes.models import Membership
from prefer_web.library import jobs
from prefer_web.library.access import library_store
from prefer_web.library.labels import language_name
from prefer_web.library.models import Job, State


@dataclass(frozen=True)
class Language:
    code: str
    students: int
    has_dictionary: bool
    has_examples: bool
    # The catalogue has a part for it that is not in the library, or is switched off.
    can_install: bool
    jobs: list[Job]

    @property
    def is_coming(self) -> bool:
        return any(job.is_active for job in self.jobs)


def _students_by_language() -> Counter[str]:
    """As `policy.first_language` has it."""
    joined = Membership.objects.filter(student=OuterRef("pk")).exclude(classroom__first_language="")
    of_class = Subquery(joined.order_by("-pk").values("classroom__first_language")[:1])
    students = User.objects.filter(role=Role.STUDENT).annotate(of_class=of_class)
    chosen = (own or other for own, other in students.values_list("first_language", "of_class"))
    return Counter(filter(None, chosen))


def _language(code: str, students: int, on: list[Listing], under_way: list[Job]) -> Language:
    about = [each.current.description for each in on]
    counts = [each.counts for each in about if source_language(each.languages, code)]
    shown = [each.current for each in on if each.current.register not in ("", Register.SPEECH)]
    parts = {part.name for part in LANGUAGES.get(code, ())}
    return Language(
        code,
        students,
        has_dictionary=any(each.get("meanings") for each in counts),
        has_examples=any(source_language(each.description.languages, code) for each in shown),
        can_install=not parts <= {each.name for each in on},
        jobs=[job for job in under_way if job.request["name"] in parts],
    )


def languages(request: HttpRequest) -> HttpResponse:
    require_admin(request)
    students = _students_by_language()
    on = [each for each in overview(library_store()) if each.enabled]
    under_way = list(Job.objects.exclude(state__in=[State.DONE, State.CANCELLED]).order_by("pk"))
    loaded = {code for each in on for code in each.current.description.languages}
    codes = sorted({*students, *LANGUAGES, *loaded}, key=lambda c: (-students[c], language_name(c)))
    context = {
        "languages": [_language(code, students[code], on, under_way) for code in codes],
        "active": any(job.is_active for job in under_way),
    }
    return render(request, "library/languages.html", context)


@require_POST
def install(request: HttpRequest, code: str) -> HttpResponse:
    require_admin(request)
    if code not in LANGUAGES:
        raise Http404
    store = library_store()
    for part in LANGUAGES[code]:
        if part.name in store.manifest().sources:
            store.set_enabled(part.name, True)
        else:
            jobs.install(part, unattended=True)
    return redirect("writing:languages")
