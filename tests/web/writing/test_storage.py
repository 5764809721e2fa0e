from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from prefer_web.writing import storage
from prefer_web.writing.essays import create_essay, save_essay
from prefer_web.writing.hand_ins import hand_in
from prefer_web.writing.models import HandIn, Tally
from tests.support.editor import entry, save

TEXT = "A large dog. " * 20
OFFER = {"text": "large", "start": 2, "end": 5, "replacement": "large", "doubtful": False}


@pytest.fixture
def essay(student, client, settings):
    settings.STORAGE_MB = 1
    client.force_login(student)
    return student.essays.create(title="Mine", text=TEXT)


def fill(user, room=0):
    """With another essay's version, up to `room` bytes from the limit."""
    version = user.essays.create().versions.create(written_at=timezone.now())
    version.text = "x" * (storage.limit() - sum(storage.count(user.pk).values()) - room)
    version.save()
    storage.count(user.pk)
    return version.essay


def test_the_tally_agrees_with_a_count_of_every_kind_of_row(client, essay, student, classroom):
    storage.count(student.pk)
    for number, text in enumerate(["我的 essay " * 50, "Short.", "👍" * 99]):
        save(client, essay, text, window=str(number), revision=number)
    save(client, essay, "Refused.", window="late")
    save(client, essay, "Refused again.", window="late", sequence=2)
    client.post(reverse("writing:restore", args=[essay.pk, essay.versions.last().pk]))
    essay.refresh_from_db()
    for _ in range(2):
        hand_in(classroom.members.get(), essay)
    client.post(reverse("writing:sample"))
    assert Tally.objects.get().used == sum(storage.count(student.pk).values())


def test_a_save_reads_no_other_row_s_text(client, essay):
    save(client, essay, "One")
    with CaptureQueriesContext(connection) as queries:
        save(client, essay, "One two", sequence=2)
    assert not [query for query in queries if "SUM(" in query["sql"]]


def test_the_limit_is_announced_and_then_refuses_only_longer_text(client, essay, student):
    fill(student, room=10)
    assert save(client, essay, TEXT + "Fits.").json()["storage"] == "full"
    assert save(client, essay, TEXT + "Fits!", sequence=2).json()["storage"] == "nearly-full"
    response = save(client, essay, TEXT + "This does not fit.", sequence=3)
    assert (response.status_code, essay.text) == (413, TEXT + "Fits!")
    assert "no room" in response.json()["message"]


def test_someone_over_the_limit_can_shorten_and_is_told_that_no_version_is_kept(
    client, essay, student
):
    fill(student, room=-5000)
    grown_record = [entry("", "big", "large") | {"before": "words " * 100}]
    response = save(client, essay, "Short.", accepted=grown_record)
    assert (response.json()["storage"], essay.text) == ("full", "Short.")


def test_without_room_neither_window_s_text_is_promised_a_place_and_lost(client, essay, student):
    save(client, essay, "From A. " * 100)
    fill(student, room=300)
    assert save(client, essay, "From B. " * 100, window="b").status_code == 413
    assert save(client, essay, "From B.", window="b", sequence=2).status_code == 409
    save(client, essay, "From B.", window="b", sequence=3, revision=1)
    assert (essay.text, essay.versions.first().text) == ("From B.", "From A. " * 100)


def test_nothing_else_grows_either(client, essay, student, classroom, phrases_worker):
    version = essay.versions.create(text="Earlier.", written_at=timezone.now())
    lookup = student.lookups.create(essay=essay, offers=[OFFER], found=True)
    fill(student)
    selection = {"text": "big", "selected": "big", "start": 0, "end": 3}
    for name, args, fields in [
        ("writing:create", [], {}),
        ("writing:sample", [], {}),
        ("writing:restore", [essay.pk, version.pk], {}),
        ("writing:look_up", [essay.pk], selection),
        ("practice:keep", [lookup.pk, 0], {}),
        ("writing:hand_in_essay", [essay.pk], {"member": classroom.members.get().pk}),
        ("rewrites:start", [essay.pk], {"text": "A dog.", "cursor": 0}),
    ]:
        response = client.post(reverse(name, args=args), fields, follow=True)
        assert "Your storage is full (1 MB)" in response.text, name
    assert sum(storage.count(student.pk).values()) == storage.limit()


@pytest.mark.parametrize("name", ["delete", "forget_versions", "forget_history", "take_back"])
def test_deleting_makes_room_at_once(client, essay, student, classroom, name):
    student.lookups.create(sentence="words " * 100, found=False)
    copy = hand_in(classroom.members.get(), essay)
    other = fill(student)
    args = {"forget_history": [], "take_back": [copy.pk]}.get(name, [other.pk])
    client.post(reverse(f"writing:{name}", args=args))
    assert save(client, essay, TEXT + "More.").status_code == 200


def test_room_that_others_free_is_found_a_little_later(client, essay, student, classroom):
    hand_in(classroom.members.get(), essay)
    fill(student)
    HandIn.objects.all().delete()
    Tally.objects.update(counted_at=timezone.now() - 2 * storage.RECOUNT_AFTER)
    assert save(client, essay, TEXT + "More.").status_code == 200


def test_one_person_s_storage_is_not_another_s(client, essay, outsider):
    fill(outsider)
    assert save(client, essay, TEXT + "More.").json() == {"revision": 1}
    assert "of 1.0\xa0MB" in client.get(reverse("writing:storage")).text


def test_writes_at_the_same_moment_neither_fail_nor_pass_the_limit(
    transactional_db, essay, student, classroom
):
    member = classroom.members.get()
    fill(student, room=6000)

    def write(number):
        draft = {"title": "", "text": TEXT * (number % 4), "accepted": [], "revision": 0}
        with suppress(storage.StorageFull):
            save_essay(essay, window="a", sequence=number, **draft)
            hand_in(member, essay)
            create_essay(student, text=TEXT)
        connection.close()

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(write, range(1, 31)))
    assert 2 < student.essays.count() < 30
    assert sum(storage.count(student.pk).values()) <= storage.limit()
