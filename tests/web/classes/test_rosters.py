from pathlib import Path

import pytest

from paraphrase_engine.errors import InputError
from paraphrase_engine.spreadsheets import read_rows, write_xlsx
from prefer_web.classes.rosters import read_roster

ROSTERS = Path(__file__).parents[3] / "fixtures" / "rosters"
CLASS = [("Åsa Sample", "00123"), ("樣本小明", "00124"), ("José O'Sample", "00125")]


def students(data):
    return [(entry.name, entry.number) for entry in read_roster(data, "class.csv").entries]


@pytest.mark.parametrize("name", ["canvas.csv", "moodle.csv", "excel-semicolons.csv"])
def test_each_program_s_roster_gives_the_same_three_students(name):
    data = (ROSTERS / name).read_bytes()
    assert students(data) == CLASS
    table = [row.cells for row in read_rows(data, name, max_rows=10)]
    assert students(write_xlsx({"Class": table})) == CLASS


def test_canvas_s_extra_rows_are_listed_as_skipped():
    roster = read_roster((ROSTERS / "canvas.csv").read_bytes(), "canvas.csv")
    assert [(skipped.row, skipped.reason) for skipped in roster.skipped] == [
        (2, "There is no name."),
        (3, "This is not a real student."),
        (7, "This is not a real student."),
    ]
    assert [entry.group for entry in roster.entries] == ["ENG101 A", "ENG101 A", "ENG101 B"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Name\nMei Lin\n", ("Mei Lin", "")),
        ("Name\nLin, Mei\n", ("Mei Lin", "")),
        ("Name,Surname\nMei,Lin\n", ("Mei Lin", "")),
        (
            "Class,ENG101\nStudent,\nFirst_Name,LAST NAME,Student No.\nMei,Lin,'007\n",
            ("Mei Lin", "007"),
        ),
        ('学号,姓名\n"=""007""",林美\n', ("林美", "007")),
    ],
)
def test_home_made_lists_are_understood(text, expected):
    assert students(text.encode()) == [expected]


def test_doubtful_rows_are_skipped_with_the_reason():
    text = "Name,ID\nA B,1\nA B,1\nC D,1\nE F,\ne f,\nG H,2.02E+11\nName,ID\n" + "x" * 200
    roster = read_roster(text.encode(), "class.csv")
    assert [entry.name for entry in roster.entries] == ["A B", "E F"]
    causes = ["same student", "Another student", "two people", "rounded", "repeated", "too long"]
    assert all(cause in row.reason for cause, row in zip(causes, roster.skipped, strict=True))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Mei Lin,001\n", "no column of names"),
        ("Name,ID\n", "no students"),
        ("Name,ID\n" + "".join(f"A,{n}\n" for n in range(5001)), "more than 5,000"),
    ],
    ids=["no header", "no rows", "too many"],
)
def test_unusable_files_are_refused(text, message):
    with pytest.raises(InputError, match=message):
        students(text.encode())
