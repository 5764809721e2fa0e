import csv
import io
from decimal import Decimal

import openpyxl
import pytest
from django.urls import reverse

from tests.support.assignments import give_back, hand_in_text, write_marking
from tests.support.people import add_students


@pytest.fixture
def download(client, classroom, assignment, student):
    """Åsa has a mark and 小明 a zero. The third's is not returned, and they have no ID."""
    second, third = add_students(classroom, 2)
    for who, details in (
        (student, {"roster_name": "Sample, Åsa", "number": "00123", "email": "a@example.edu"}),
        (second, {"roster_name": "樣本, 小明", "number": "00124"}),
        (third, {"roster_name": "=Points Possible"}),
    ):
        classroom.members.filter(student=who).update(**details)
    give_back(hand_in_text(assignment, student), mark=Decimal("7.5"))
    give_back(hand_in_text(assignment, second), mark=0)
    write_marking(hand_in_text(assignment, third), mark=9)
    client.force_login(classroom.teacher)
    url = reverse("gradebook:export", args=[classroom.pk])
    return lambda **query: client.get(url, query).getvalue()


def rows_of(content):
    assert content.count("\ufeff".encode()) == 1
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def test_the_workbook_keeps_numbers_and_text_apart(download):
    book = openpyxl.load_workbook(io.BytesIO(download(format="xlsx")))
    header, *rows = book["Marks"].values
    assert header[5:] == ("Bees (out of 10)", "Average (%)")
    assert [(row[0], row[2], *row[5:]) for row in rows] == [
        ("=Points Possible", None, None, None),
        ("Sample, Åsa", "00123", 7.5, 75),
        ("樣本, 小明", "00124", 0, 0),
    ]
    assert book["Marks"]["A2"].data_type == "s"
    assert [row[6] for row in book["Handed in"].values][1:] == ["Handed in", "Returned", "Returned"]


def test_moodle_gets_no_row_without_its_key(client, classroom, download):
    assert rows_of(download(format="number")) == [
        ["ID number", "Full name", "Bees"],
        ["00123", "Sample, Åsa", "7.5"],
        ["00124", "樣本, 小明", "0"],
    ]
    assert [row[0] for row in rows_of(download(format="email"))[1:]] == ["a@example.edu"]
    page = client.get(reverse("gradebook:grid", args=[classroom.pk])).text
    assert "by student ID (1 without one left out)" in page


def test_canvas_gets_headings_that_it_cannot_misread(classroom, download):
    for title in ("Bees", "Essay (2)", "Final Grade essay", "Section"):
        last = classroom.assignments.create(title=title, max_mark=20)
    header, points, third, first, _ = rows_of(download(format="canvas"))
    assert header == [
        *("Student", "ID", "SIS User ID", "SIS Login ID", "Section"),
        *("Bees", "Bees [2]", "Essay [2]", "Final grade essay", "Section [2]"),
    ]
    assert points == ["Points Possible", "", "", "", "", "10", "20", "20", "20", "20"]
    assert third[:6] == ["'=Points possible", "", "", "", "", ""]
    assert first[:7] == ["Sample, Åsa", "", "00123", "a@example.edu", "", "7.5", ""]
    assert rows_of(download(format="canvas", assignment=last.pk))[0][5:] == ["Section [2]"]
