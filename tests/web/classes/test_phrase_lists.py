import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from openpyxl import Workbook

from prefer_web.classes import phrase_lists
from prefer_web.classes.models import Classroom

LISTED = {"big": ["vast", "huge"], "naïve": ["innocent"]}


@pytest.fixture
def add(client, classroom):
    client.force_login(classroom.teacher)
    url = reverse("classes:phrase_list", args=[classroom.pk])

    def add(content=None, name="list.csv", **form):
        file = {} if content is None else {"file": SimpleUploadedFile(name, content)}
        return client.post(url, form | file, follow=True).text

    return add


def workbook():
    book, file = Workbook(), io.BytesIO()
    for phrase, paraphrases in LISTED.items():
        book.active.append([phrase, *paraphrases])
    book.save(file)
    return file.getvalue()


def test_typed_and_uploaded_entries_are_read_alike(client, add, classroom):
    text = "phrase;paraphrase\r\nBig;vast, huge\r\nnaïve;innocent\r\n"
    files = [(text.encode(encoding), "a.csv") for encoding in ("utf-8-sig", "utf-16", "cp1252")]
    remove = reverse("classes:phrase_list_remove", args=[classroom.pk])
    for file in [*files, (workbook(), "a.xlsx")]:
        client.post(remove, {"all": ""})
        add(*file)
        assert phrase_lists.entries_of([classroom.pk]) == LISTED
    client.post(remove, {"phrase": "big"})
    assert "added: 2" in add(phrase=" Big ", paraphrases="vast, huge, big")
    assert "added: 0" in add(phrase="big", paraphrases="vast")
    assert phrase_lists.entries_of([classroom.pk]) == LISTED


def test_a_bad_list_is_named_and_adds_nothing(add, classroom, monkeypatch):
    assert "other than English" in add(phrase="big", paraphrases="大")
    assert "1 MB at most" in add(b"big,large\n" * 110_000)
    monkeypatch.setattr(phrase_lists, "MAX_ENTRIES", 2)
    assert "Nothing was added" in add(workbook(), "a.xlsx")
    assert not classroom.listed_phrases.exists()


def test_only_the_class_gets_its_entries(phrases_worker, client, add, classroom, student, outsider):
    add(phrase="carry out", paraphrases="prosecute")

    def is_offered_to(user):
        client.force_login(user)
        return (
            "prosecuted" in client.post(reverse("writing:search"), {"phrase": "carried out"}).text
        )

    people = (student, outsider, classroom.teacher)
    assert [is_offered_to(user) for user in people] == [True, False, True]
    Classroom.objects.update(archived=True)
    assert not is_offered_to(student)
