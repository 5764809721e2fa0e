import codecs
import csv
import io
import itertools
import json
import shutil
import subprocess
import zipfile

import openpyxl
import pytest
from django.contrib.auth import authenticate
from django.core.management import call_command
from django.utils import timezone

from paraphrase_engine.errors import InputError
from prefer_web.classes.models import Classroom
from prefer_web.studies import designs
from prefer_web.studies.export.files import export
from prefer_web.studies.models import Answer, Attempt, Dose, Period, Rating, Study, ToolUse
from prefer_web.studies.scores import panels
from prefer_web.studies.simulation import simulate_study
from tests.support.studies import add_raters, rate, url

pytestmark = pytest.mark.filterwarnings("ignore:Glyph")

RISKY = '=1+1 改写,\n"quoted"'


@pytest.fixture
def finished(teacher, monkeypatch):
    """With what real studies have: an absence, an unrated answer, an adjudication, a dropout,
    an upgrade, a reopened test, two classes with groups, and a treatment period.
    """
    create_study = designs.create_study

    def with_delayed_test(*args, **options):
        return create_study(*args, **options).phases.create(kind="delayed").study

    monkeypatch.setattr(designs, "create_study", with_delayed_test)
    study = simulate_study(teacher, slug="finished", students=18)
    study.arms.filter(tool="link").update(name="词典, NA")
    Attempt.objects.filter(participant__code="SIM-001", phase__kind="post").delete()
    answers = Answer.objects.filter(attempted=True)
    answers.filter(
        attempt__participant__code="SIM-002", attempt__phase__kind="post"
    ).last().ratings.first().delete()
    settled = answers.filter(attempt__participant__code="SIM-003").first()
    rate(settled, None, 0, False)
    (dropout,) = add_raters(study.panel, 1)
    rate(answers.last(), dropout, 0)
    panels.retire(dropout)
    Period.objects.create(study=study, weeks=2, starts_at=study.opened_at, ends_at=study.closed_at)
    evening = Classroom.objects.create(teacher=teacher, name=study.classroom.name)
    study.participants.filter(position__gte=6).update(stratum="class 1: 01")
    study.participants.filter(position__gte=12).update(
        study_class=study.classes.create(classroom=evening), stratum="class 2"
    )
    for each in study.participants.filter(position__lt=9):
        for day, kind in itertools.product((1, 3), Dose.Kind):
            each.doses.create(day=day, kind=kind, count=day + each.position)
    now, last = timezone.now(), ToolUse.objects.exclude(phrase="").last()
    for digest, at_opening in [("1e10", True), ("1e010", False)]:
        study.fingerprints.create(
            tool="prefer", digest=digest, at_opening=at_opening, first_seen_at=now
        )
    ToolUse.objects.exclude(phrase="").update(fingerprint="1e10")
    last.attempt.tool_uses.update(fingerprint="1e010")
    Attempt.objects.filter(pk=last.attempt_id).update(failed_lookups=2)
    moments = dict.fromkeys(["old_deadline", "ended_at", "made_at", "resumed_at"], last.used_at)
    last.attempt.reopenings.create(**moments, minutes=5, reason=RISKY)
    Answer.objects.filter(pk=answers.first().pk).update(text=RISKY)
    return study


def unpacked(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_the_zip_is_complete_pseudonymous_and_logged(client, teacher, finished):
    client.force_login(teacher)
    files = unpacked(client.post(url("zip", finished)).getvalue())
    people = rows(files["participants.csv"])
    assert [(person["post"], person["gain"]) for person in people[:2]] == [("", "")] * 2
    assert len(people) == 18 and people[0]["pre"] and people[0]["tool_uses"] == ""
    assert [people[n]["class"] for n in (0, 17)] == [f"{finished.classroom} ({n})" for n in (1, 2)]
    assert [people[2][name] for name in ("first_language", "dose_practice", "active_days")] == [
        "zh-hant",
        "8",
        "2",
    ]
    assert people[0]["post_copied"] == "" and 0 < float(people[0]["pre_copied"]) < 1
    assert any(person["gain"].startswith("-") for person in people)
    assert f"'{RISKY}" in [response["answer"] for response in rows(files["responses.csv"])]
    assert json.loads(files["statistics.json"])["ancova"]["n"] == 16
    assert json.loads(files["design.json"])["randomisation"]["seed"] == finished.seed
    assert "词典" in files["plots/means.svg"].decode()
    assert not any(
        b"Simulated student" in each or b"finished-student" in each for each in files.values()
    )
    described = {(line["table"], line["column"]) for line in rows(files.pop("codebook.csv"))}
    tables = {
        name.removesuffix(".csv"): each for name, each in files.items() if name.endswith(".csv")
    }
    assert all(f"{name}.csv" in files["README.txt"].decode() for name in tables)
    assert described == {
        (name, column) for name, each in tables.items() for column in rows(each)[0]
    }
    assert all(
        None not in line and None not in line.values()
        for each in tables.values()
        for line in rows(each)
    )
    assert all(each.rfind(codecs.BOM_UTF8) == 0 for each in tables.values())
    assert list(finished.exports.values_list("username", "kind", "with_names")) == [
        ("teacher", "zip", False)
    ]


def test_the_workbook_has_names_on_request_and_keeps_types(client, teacher, finished):
    client.force_login(teacher)
    book = openpyxl.load_workbook(
        io.BytesIO(client.post(url("xlsx", finished), {"with_names": "on"}).getvalue())
    )
    header, *people = book["participants"].values
    columns = dict(zip(header, zip(*people, strict=True), strict=True))
    assert columns["name"][0] == "Simulated student 01" and columns["post"][0] is None
    assert min(filter(None, columns["gain"])) < 0
    assert (RISKY, "s") in [(cell.value, cell.data_type) for cell in book["responses"]["E"]]
    assert finished.exports.get().with_names


def test_background_answers_that_single_students_out_are_flagged_and_can_be_left_out(
    client, teacher
):
    study = simulate_study(teacher, slug="small", students=6)
    study.participants.update(background={"first_language": "es"})
    client.force_login(teacher)
    assert "single out" not in client.get(url("export", study)).text
    study.participants.filter(position__lt=2).update(background={"first_language": "is"})
    assert "single out 2 students" in client.get(url("export", study)).text

    def cells(**options):
        book = openpyxl.load_workbook(
            io.BytesIO(client.post(url("xlsx", study), options).getvalue())
        )
        return {str(cell) for sheet in book for row in sheet.values for cell in row}

    def telling(cell):
        return cell == "is" or ".is." in cell or "single out" in cell

    assert sum(map(telling, cells())) == 5
    assert not any(map(telling, cells(without_background="on")))
    assert [each.with_background for each in study.exports.all()] == [False, True]


needs_r = pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")


@needs_r
@pytest.mark.parametrize("students", [0, 1, 4])
def test_the_r_script_explains_too_little_data(teacher, tmp_path, students):
    study = simulate_study(teacher, slug="tiny", students=students)
    if students == 1:
        Rating.objects.all().delete()
    zipfile.ZipFile(io.BytesIO(export(study, "zip", by=None, with_names=False))).extractall(
        tmp_path
    )
    run = subprocess.run(["Rscript", "analysis.R"], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0 and "too few students" in run.stderr, run.stderr


@needs_r
def test_the_r_script_reproduces_every_statistic(finished, tmp_path):
    zipfile.ZipFile(io.BytesIO(export(finished, "zip", by=None, with_names=False))).extractall(
        tmp_path
    )
    subprocess.run(["Rscript", "analysis.R"], cwd=tmp_path, check=True, capture_output=True)
    statistics = json.loads((tmp_path / "statistics.json").read_bytes())
    lines = rows((tmp_path / "r-results.csv").read_bytes())
    assert len(lines) > 350 and all(statistics["deviations"].values())
    assert statistics["ancova"]["strata"] == 3
    for line in lines:
        ours = statistics
        for key in line["statistic"].split("."):
            ours = ours[int(key) - 1] if isinstance(ours, list) else ours[key]
        theirs = None if line["value"] == "NA" else float(line["value"])
        assert ours == pytest.approx(theirs, rel=1e-6, abs=1e-9), line["statistic"]


def test_demo_prints_working_sign_ins_and_can_be_run_again(db, capsys, tmp_path):
    printed = []
    for _run in range(2):
        call_command("demo")
        printed.append([line.split() for line in capsys.readouterr().out.splitlines()[4:]])
    assert [
        authenticate(username=name, password=password).role for _role, name, password in printed[1]
    ] == [
        "admin",
        "teacher",
        "rater",
        "rater",
        "student",
    ]
    assert printed[0] != printed[1] and Study.objects.get().slug == "demo"
    call_command("export_study", "demo", output=tmp_path / "demo.zip")
    files = unpacked((tmp_path / "demo.zip").read_bytes())
    assert [person["simulated"] for person in rows(files["participants.csv"])] == ["1"] * 55
    assert files["plots/effects.png"].startswith(b"\x89PNG")
    assert len(rows(files["ratings.csv"])) == Rating.objects.count()


@pytest.mark.parametrize(
    ("slug", "output", "message"),
    [
        ("nothing", "a.zip", "No study is named"),
        (None, "a.pdf", "must end in"),
        (None, "a.zip", "Close the study"),
    ],
)
def test_the_command_explains_mistakes(study, tmp_path, slug, output, message):
    with pytest.raises(InputError, match=message):
        call_command("export_study", slug or study.slug, output=tmp_path / output)
    assert not list(tmp_path.iterdir())
