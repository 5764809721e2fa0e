import pytest
from django.urls import reverse
from django.utils import timezone

from paraphrase_engine.english.spans import Span
from prefer_web.accounts.models import Role
from prefer_web.writing.hand_ins import Accepted, hand_in, locate
from prefer_web.writing.models import HandIn
from tests.support.people import add_students, make_user
from tests.support.studies import queries_of


def look_up(user, essay, sentence, phrase, replacement, rank=0):
    start = sentence.index(phrase)
    offer = {
        "text": replacement,
        "replacement": replacement,
        "start": start,
        "end": start + len(phrase),
    }
    user.lookups.create(
        essay=essay,
        phrase=phrase,
        key=phrase,
        sentence=sentence,
        offers=[offer],
        found=True,
        accepted_rank=rank,
    )


@pytest.fixture
def essay(student):
    essay = student.essays.create(
        title="Cities", text="A large dog ran. 👍 We built <b> large towns."
    )
    look_up(student, essay, "We built <b> big towns.", "big", "large")
    look_up(student, essay, "It was nice.", "nice", "pleasant")
    look_up(student, essay, "A large dog ran.", "ran", "raced", rank=None)
    return essay


def test_the_teacher_reads_the_copy_with_accepted_suggestions_marked(
    client, teacher, student, classroom, essay
):
    client.force_login(student)
    path = reverse("writing:hand_in_essay", args=[essay.pk])
    assert "Who can read what" in client.get(path).text
    client.post(path, {"member": classroom.members.get().pk})
    essay.text = "A later, private thought."
    essay.save()
    client.force_login(teacher)
    page = client.get(HandIn.objects.get().get_absolute_url()).text
    assert (
        'A large dog ran. 👍 We built &lt;b&gt; <mark title="Before: big">large</mark> towns.'
        in page
    )
    assert "Changed again later" in page and "raced" not in page and "private thought" not in page
    assert client.get(essay.get_absolute_url()).status_code == 404


def test_a_copy_outlives_its_essay_even_if_the_number_comes_back(student, classroom, essay):
    number = hand_in(classroom.members.get(), essay).essay_id
    essay.delete()
    hand_in(classroom.members.get(), student.essays.create(pk=number, title="New"))
    assert sorted(map(str, HandIn.objects.all())) == ["Cities", "New"]


def test_an_applied_rewrite_is_marked_too(student, classroom, essay):
    versions = [{"text": "A large dog ran."}]
    for rank in (0, None):
        essay.rewrites.create(
            user=student, sentence="Dog run.", versions=versions, applied_rank=rank
        )
    accepted = hand_in(classroom.members.get(), essay).accepted
    assert accepted[2:] == [
        {"original": "Dog run.", "replacement": "A large dog ran.", "start": 0, "end": 16}
    ]


def test_nobody_else_reads_it(client, admin, classroom, essay):
    copy = hand_in(classroom.members.get(), essay)
    for user in [admin, make_user("other", Role.TEACHER), *add_students(classroom, 1)]:
        client.force_login(user)
        assert client.get(copy.get_absolute_url()).status_code == 404
        assert client.get(classroom.get_absolute_url()).status_code == 404


def test_handing_in_again_replaces_the_copy_and_it_can_be_taken_back(
    client, student, classroom, essay
):
    hand_in(classroom.members.get(), essay)
    essay.text = "Better."
    copy = hand_in(classroom.members.get(), essay)
    assert [each.text for each in HandIn.objects.all()] == ["Better."]
    client.force_login(student)
    client.post(reverse("writing:take_back", args=[copy.pk]))
    assert not HandIn.objects.exists()


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("They made large towns.", Span(10, 15)),
        ("A large dog.", None),
        ("We built larger towns.", None),
    ],
)
def test_the_writer_s_own_use_of_the_same_word_is_not_marked(text, found):
    assert (
        locate(Accepted("big", "We built ", "large", " towns.", timezone.now()), text, []) == found
    )


def test_the_list_of_essays_does_not_query_per_essay(client, teacher, classroom, essay):
    client.force_login(teacher)
    path = reverse("writing:class_essays", args=[classroom.pk])
    hand_in(classroom.members.get(), essay)
    few = queries_of(client, path)
    for user in add_students(classroom, 3):
        hand_in(user.memberships.get(), user.essays.create(text="Words."))
    assert queries_of(client, path) == few
