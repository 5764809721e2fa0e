import json
import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags

from paraphrase_engine.corrections.answers import Correction
from paraphrase_engine.corrections.reasons import Reason
from paraphrase_engine.english.spans import Span
from prefer_web.accounts.personal_data import as_json, delete_account
from prefer_web.assignments import works
from prefer_web.assignments.models import Assignment, Draft
from prefer_web.gradebook import proofreadings
from prefer_web.gradebook.models import Proofreading
from prefer_web.writing.models import Essay
from tests.support.assignments import SOURCE, give_back, hand_in_text, write_marking
from tests.support.people import add_students

FAULTY = "Bees look for teh food all day long in summer. " * 10
MENDED = {"kind": "correction", "original": "a", "replacement": "an", "mistakes": ["article"]}


class Speller:
    def check_text(self, text, library, protected):
        assert "Boom" not in text
        reasons = (Reason("spelling"),)
        found = () if "teh" in protected else re.finditer("teh", text)
        return [Correction(Span(*at.span()), "the", reasons, 1) for at in found]


@pytest.fixture
def page(client, classroom, monkeypatch):
    monkeypatch.setattr(proofreadings, "quick_corrector", Speller)
    monkeypatch.setattr(proofreadings, "current_library", lambda: None)
    client.force_login(classroom.teacher)
    keys = {"grid": classroom.pk, "mistakes": classroom.pk, "student": classroom.members.get().pk}
    return lambda name, **query: client.get(reverse(f"gradebook:{name}", args=[keys[name]]), query)


def proofread_all():
    while proofreadings.take_turn():
        pass


def cells_of(response):
    rows = re.findall(r"<tr>(.*?)</tr>", response.text.partition("<tbody>")[2], re.DOTALL)
    cells = (re.findall(r"<td.*?>(.*?)</td>", row, re.DOTALL) for row in rows)
    return [[" ".join(strip_tags(cell).split()) for cell in row] for row in cells]


def test_the_grid_shows_each_state_and_only_returned_marks(page, classroom, assignment, student):
    Assignment.objects.update(due_at=timezone.now() - timedelta(days=1))
    essay = classroom.assignments.create(
        teacher=classroom.teacher, title="Essay", kind="essay", max_mark=30
    )
    marking, idle, gone = add_students(classroom, 3)
    give_back(first := hand_in_text(assignment, student), mark=8)
    give_back(hand_in_text(essay, student), mark=12, revise=True)
    write_marking(hand_in_text(essay, marking), mark=29)
    works.start(assignment, idle)
    give_back(hand_in_text(assignment, gone), mark=1)
    gone.memberships.all().delete()
    assert cells_of(page("grid")) == [
        ["Missing", "To mark", ""],
        ["Missing", "–", ""],
        ["8 late", "12 Revising", "50%"],
        ["8", "12", ""],
    ]
    assert f'href="{first.work.get_absolute_url()}"' in page("grid").text


def test_a_student_is_drawn_from_handed_in_drafts_alone(page, assignment, student):
    give_back(hand_in_text(assignment, student, SOURCE), mark=2, revise=True)
    give_back(hand_in_text(assignment, student, FAULTY), mark=9, revise=True)
    Draft.objects.update(accepted=[MENDED])
    Essay.objects.update(text="teh private draft")
    assert "1 first draft has not been read" in page("student").text
    proofread_all()
    response = page("student")
    assert cells_of(response) == [["2 / 10", "100%", "7.1", "14"], ["9 / 10", "0%", "10.0", "100"]]
    assert re.findall(r'role="img" aria-label="(.*?) "', response.text) == [
        "Marks. Bees, draft 1: 20%. Bees, draft 2: 90%.",
        "Copied words. Bees, draft 1: 100%. Bees, draft 2: 0%.",
        "Mistakes in 100 words. Bees, draft 1: 7.1. Bees, draft 2: 10.0.",
        "Spelling. Bees, draft 1: 0.0. Bees, draft 2: 10.0.",
        "Article. Bees, draft 1: 7.1. Bees, draft 2: 0.0.",
    ]
    assert 'points="56,12 304,124 "' in response.text


def test_the_commonest_mistakes_count_each_text_once(page, classroom, assignment, student):
    other = classroom.assignments.create(title="Other")
    [second] = add_students(classroom, 1)
    hand_in_text(assignment, student, FAULTY)
    hand_in_text(assignment, student, f"{FAULTY} More.")
    Draft.objects.filter(pk=hand_in_text(other, second, "I saw teh cat.").pk).update(
        accepted=[MENDED]
    )
    proofread_all()
    kinds = page("mistakes").context["commonest"].kinds
    assert [(k.name, k.left, k.mended, len(k.students), k.examples) for k in kinds] == [
        ("Spelling", 11, 0, 2, [("teh", "the")]),
        ("Article", 0, 1, 1, [("a", "an")]),
    ]
    assert "Spelling: 1<" in page("mistakes", assignment=other.pk).text


def test_a_term_that_the_class_protects_is_no_mistake(page, classroom, assignment, student):
    classroom.protected_terms = "roti\r\n teh "
    classroom.save()
    hand_in_text(assignment, student, "We drink teh tarik.")
    proofread_all()
    assert Proofreading.objects.values_list("words", "found").get() == (4, [])


def test_a_failed_turn_is_passed_over_and_counts_no_words(page, assignment, student):
    hand_in_text(assignment, student, f"Boom {'and ' * 70}stop. {FAULTY}")
    with pytest.raises(AssertionError):
        proofread_all()
    proofread_all()
    row = Proofreading.objects.get()
    assert (row.is_done, row.words, len(row.found)) == (True, 100, 10)
    mine = json.loads(b"".join(as_json(student)))["mistakes_in_drafts"]
    assert mine == [{"assignment": "Bees", "draft": 1, "kinds": {"spelling": 10}}]
    delete_account(student)
    assert not Proofreading.objects.exists()


def test_query_counts_are_constant(page, classroom, assignment, student):
    def counts():
        for name in ("grid", "mistakes", "student"):
            with CaptureQueriesContext(connection) as queries:
                page(name)
            yield len(queries)

    give_back(hand_in_text(assignment, student), mark=5)
    list(counts())
    few = list(counts())
    other = classroom.assignments.create(teacher=classroom.teacher, title="Other", source=SOURCE)
    for each in (student, *add_students(classroom, 2)):
        give_back(hand_in_text(other, each, FAULTY), mark=50)
    proofread_all()
    assert list(counts()) == few
