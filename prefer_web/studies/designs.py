"""A study's design, and its life: draft, open, closed."""

import tomllib
from collections.abc import Mapping, Sequence
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _

from paraphrase_engine.errors import InputError
from paraphrase_engine.phrases.answers import Method
from prefer_web.accounts.models import random_code
from prefer_web.classes.models import Classroom
from prefer_web.library.access import library_store
from prefer_web.studies.locks import locked, nobody_starting
from prefer_web.studies.models import (
    Attempt,
    Consent,
    Panel,
    Paragraph,
    Period,
    Phase,
    Study,
    Tally,
    Tool,
)
from prefer_web.studies.participation.clock import close_overdue_attempts
from prefer_web.studies.participation.consent import full_text
from prefer_web.studies.targets import Marked, read_marks
from prefer_web.studies.treatment.fingerprints import ask_reports, note
from prefer_web.studies.treatment.pins import current_versions, models_at_hand, pin, unpin

FORMS = ("A", "B")
PAPER_DICTIONARY = "https://www.ldoceonline.com/"


def paper_fixture() -> dict[str, Any]:
    return tomllib.loads((settings.FIXTURES_DIR / "paper_design.toml").read_text(encoding="utf-8"))


def paper_targets() -> list[str]:
    paragraphs = map(read_marks, paper_fixture()["form_a"])
    return [span.of(each.text).lower() for each in paragraphs for span in each.spans]


@transaction.atomic
def create_study(classroom: Classroom, title: str, *, as_in_paper: bool) -> Study:
    """The paper's students had weighted PageRank, and no help but their arm's look-ups."""
    fixture = paper_fixture()
    study = Study.objects.create(
        classroom=classroom,
        panel=Panel.objects.create(owner_id=classroom.teacher_id),
        slug=f"{slugify(title)[:30].strip('-_') or 'study'}-{random_code(6)}",
        title=title,
        consent_text=fixture["consent"].strip(),
        instructions=fixture["instructions"].strip(),
        rubric=fixture["rubric"].strip(),
        method=Method.PRW if as_in_paper else Method.CONTEXT,
    )
    study.classes.create(classroom=classroom)
    for kind in (Phase.Kind.PRE, Phase.Kind.POST):
        study.phases.create(kind=kind)
    study.arms.create(name="Prefer", tool=Tool.PREFER)
    if as_in_paper:
        study.arms.create(name=_("Dictionary"), tool=Tool.LINK, link=PAPER_DICTIONARY)
        study.arms.create(name=_("Thesaurus"), tool=Tool.THESAURUS)
        set_paragraphs(
            study, {form: list(map(read_marks, fixture[f"form_{form.lower()}"])) for form in FORMS}
        )
    else:
        study.arms.create(name=_("No help"), tool=Tool.NONE)
    return study


def set_paragraphs(study: Study, forms: Mapping[str, Sequence[Marked]]) -> None:
    study.paragraphs.all().delete()
    Paragraph.objects.bulk_create(
        Paragraph(
            study=study,
            form=form,
            number=number,
            text=marked.text,
            target_offsets=[[span.start, span.end] for span in marked.spans],
        )
        for form, paragraphs in forms.items()
        for number, marked in enumerate(paragraphs, start=1)
    )


def design_faults(study: Study) -> list[str]:
    """What stands in the way of opening."""
    forms = [paragraph.form for paragraph in study.paragraphs.all()]
    faults = []
    if not forms:
        faults.append(_("The study has no paragraphs yet."))
    elif forms.count("A") != forms.count("B"):
        faults.append(_("Forms A and B must have the same number of paragraphs."))
    if study.arms.count() < 2:
        faults.append(_("The study needs at least two arms."))
    if not study.aided_post_test and not study.treatment_period:
        faults.append(
            _("No arm would ever get its help. Add a treatment period, or help in the post-test.")
        )
    faults += [
        _("The class %s is archived.") % each
        for each in study.classes.filter(classroom__archived=True)
    ]
    return faults


def open_study(study: Study) -> None:
    if not study.is_draft:
        return
    tools, reads_sentences = study.pinned_tools, study.reads_sentences
    models = models_at_hand() if reads_sentences else {}
    pins = {"versions": current_versions(), "models": models} if tools else {}
    reports = ask_reports(study, pins)
    with locked(study):
        if not study.is_draft:
            return
        if faults := design_faults(study):
            raise InputError(faults[0])
        if (tools, reads_sentences) != (study.pinned_tools, study.reads_sentences):
            raise InputError(_("The design has just changed. Check it, and open the study again."))
        sources = library_store().current().sources
        if Tool.THESAURUS in tools and not any(s.description.counts.get("senses") for s in sources):
            raise InputError(_("The thesaurus needs WordNet. Ask an admin to switch it on."))
        if tools:
            study.pins = pin(study, models)
        for tool, report in reports.items():
            note(study, tool, report, at_opening=True)
        study.consent_text = full_text(study)
        study.state, study.opened_at = Study.State.OPEN, timezone.now()
        study.save()


def close_study(study: Study) -> None:
    with nobody_starting(study):
        if not study.is_open:
            return
        if Attempt.objects.running().filter(phase__study=study).exists():
            raise InputError(
                _("Some students are still writing. Wait for them, or close their test first.")
            )
        close_overdue_attempts()
        decided = study.consents.values("student")
        undecided = study.members.exclude(student__in=decided).values_list("student", flat=True)
        study.unanswered = len(set(undecided))
        study.declined = study.consents.filter(decision=Consent.Decision.DECLINED).count()
        study.state, study.closed_at = Study.State.CLOSED, timezone.now()
        period = Period.objects.filter(study=study)
        period.filter(starts_at__gt=study.closed_at).update(starts_at=None, ends_at=None)
        period.filter(ends_at__gt=study.closed_at).update(ends_at=study.closed_at)
        Tally.objects.filter(participant__study=study).delete()
        study.save()
    unpin(study)


def delete_study(study: Study) -> None:
    with locked(study):
        if study.is_open:
            raise InputError(_("Close the study before you delete it."))
        study.panel.delete()
