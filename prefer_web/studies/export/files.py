import io
import json
import zipfile
from collections.abc import Iterator
from dataclasses import asdict
from importlib import metadata, resources
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.utils.translation import gettext as _

from paraphrase_engine.spreadsheets import Value, write_csv, write_xlsx
from prefer_web.accounts.models import User
from prefer_web.studies.analysis.conclusions import conclude
from prefer_web.studies.analysis.plots import can_draw, plots
from prefer_web.studies.analysis.records import Records
from prefer_web.studies.analysis.results import Results, analyse
from prefer_web.studies.background import identity_warning, questions_of
from prefer_web.studies.dataset import class_names, gather, require_closed
from prefer_web.studies.export.tables import Identities, Table, codebook, tables
from prefer_web.studies.models import Period, Study
from prefer_web.studies.scores.blindness import reveal

FORMAT = 1


def export(
    study: Study, kind: str, *, by: User | None, with_names: bool, with_background: bool = True
) -> bytes:
    """`kind` is zip or xlsx. Every export is logged.

    `by` is None for the command line. That may be any teacher, so it waits for their rating too.
    """
    require_closed(study)
    with transaction.atomic():
        for teacher in [by] if by else study.classroom.teachers.all():
            reveal(study.panel, teacher, with_key=by is not None)
    records = gather(study, with_background=with_background)
    results = analyse(records)
    data = tables(records, _identities(study) if with_names else None)
    content = (_archive if kind == "zip" else _workbook)(study, records, results, data)
    study.exports.create(
        username=by.username if by else "",
        kind=kind,
        with_names=with_names,
        with_background=bool(records.questions),
    )
    return content


def _identities(study: Study) -> Identities:
    members = {member.student_id: member for member in study.members.reverse()}
    identities = {}
    for participant in study.participants.select_related("student"):
        student, member = participant.student, members.get(participant.student_id)
        name, number = (member.roster_name, member.number) if member else ("", "")
        identities[participant.code] = (name or str(student), student.username, number)
    return identities


def _archive(study: Study, records: Records, results: Results, data: list[Table]) -> bytes:
    file, here = io.BytesIO(), resources.files("prefer_web.studies.export")
    software = {name: metadata.version(name) for name in ("statsmodels", "scipy")}
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        summary = "\n\n".join(_summary(study, records, results))
        archive.writestr("README.txt", f"{summary}\n\n{(here / 'contents.txt').read_text('utf-8')}")
        for table in [*data, codebook(data)]:
            archive.writestr(f"{table.name}.csv", write_csv(table.with_header()))
        archive.writestr("design.json", _json(_design(study)))
        archive.writestr("statistics.json", _json({"software": software, **asdict(results)}))
        archive.writestr("analysis.R", (here / "analysis.R").read_bytes())
        kinds = ["svg", "png"] if can_draw("".join(records.arms)) else ["svg"]
        for plot in plots(records, results):
            for kind in kinds:
                archive.writestr(f"plots/{plot.name}.{kind}", plot.image(kind))
    return file.getvalue()


def _workbook(study: Study, records: Records, results: Results, data: list[Table]) -> bytes:
    # The list of every change is by far the longest, and is left to the ZIP.
    data = [table for table in data if table.name != "changes"]
    sheets: dict[str, list[list[Value]]] = {
        "summary": [[line] for line in _summary(study, records, results)],
        "table 2": [
            ["measure", "arm", "pre", "post", "difference", "percent_change"],
            *(
                [measure, arm, *asdict(shift).values()]
                for measure, arms in results.table_2.items()
                for arm, shift in arms.items()
            ),
        ],
        "scores by arm": [
            ["arm", "phase", "n", "mean", "sd", "low", "high"],
            *(
                [arm, phase, *asdict(summary).values()]
                for arm, phases in results.descriptives.items()
                for phase, summary in phases.items()
            ),
        ],
        **{table.name: table.with_header() for table in [*data, codebook(data)]},
        "statistics": [["statistic", "value"], *_flattened(asdict(results))],
        "design": [["setting", "value"], *_flattened(json.loads(_json(_design(study))))],
    }
    return write_xlsx(sheets)


def _summary(study: Study, records: Records, results: Results) -> list[str]:
    conclusions = conclude(results)
    warning = [_("SIMULATED DATA: no real student took part.")] if study.simulated else []
    if records.questions and (risk := identity_warning(study)):
        warning.append(risk)
    return [
        study.title,
        *warning,
        *conclusions.findings,
        *conclusions.cautions,
        conclusions.for_a_report,
    ]


def _design(study: Study) -> dict[str, Any]:
    settings = ("title", "simulated", "opened_at", "closed_at", "consent_text", "instructions")
    return {
        **{name: getattr(study, name) for name in settings},
        "targets_shown": study.show_targets,
        "ranking_method": study.method,
        "library_versions": study.pins.get("versions", {}),
        "models": study.pins.get("models", {}),
        "randomisation": {"seed": study.seed, "stratified": study.stratified},
        "arms": [
            {
                "name": a.name,
                "tool": a.tool,
                "link": a.link,
                "method": a.ranking_method,
                "extras": a.extras,
            }
            for a in study.arms.all()
        ],
        "phases": list(study.phases.values("kind", "minutes", "opens_at", "closes_at")),
        "paragraphs": {str(each): each.marked.bracketed() for each in study.paragraphs.all()},
        "rubric": dict(enumerate(study.score_levels)),
        "questionnaire": study.statements,
        "classes": list(class_names(study).values()),
        "answer_boxes_prefilled": study.prefilled,
        "aided_post_test": study.aided_post_test,
        "treatment_period": Period.objects.filter(study=study)
        .values("weeks", "starts_at", "ends_at", "library_changed_at")
        .first(),
        "background_questions": {
            each.column: {"text": each.text, "choices": dict(each.choices)}
            for each in questions_of(study)
        },
    }


def _json(content: dict[str, Any]) -> str:
    versioned = {"format": FORMAT, **content}
    return json.dumps(
        versioned, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1, allow_nan=False
    )


def _flattened(value: Any, path: str = "") -> Iterator[list[Value]]:
    if isinstance(value, dict | list | tuple):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value, start=1):
            yield from _flattened(inner, f"{path}.{key}" if path else str(key))
    else:
        yield [path, value]
