import pytest
from django.urls import reverse

from prefer_web.accounts.models import Role
from prefer_web.writing.hand_ins import hand_in, marked_pieces
from prefer_web.writing.models import HandIn
from tests.support.editor import entry
from tests.support.people import add_students, make_user
from tests.support.phrases import marked as marked_text
from tests.support.studies import queries_of


@pytest.fixture
def essay(student):
    text = "A large dog ran. 👍 We built <b> large towns."
    accepted = [entry(text, "big", "large"), entry(text, "nice", "pleasant")]
    return student.essays.create(title="Cities", text=text, accepted=accepted)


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
    assert "Changed again later" in page and "private thought" not in page
    assert client.get(essay.get_absolute_url()).status_code == 404


def test_a_copy_outlives_its_essay_even_if_the_number_comes_back(student, classroom, essay):
    number = hand_in(classroom.members.get(), essay).essay_id
    essay.delete()
    hand_in(classroom.members.get(), student.essays.create(pk=number, title="New"))
    assert sorted(map(str, HandIn.objects.all())) == ["Cities", "New"]


def test_nobody_else_reads_it(client, admin, classroom, essay):
    copy = hand_in(classroom.members.get(), essay)
    for user in [admin, make_user("other", Role.TEACHER), *add_students(classroom, 1)]:
        client.force_login(user)
        assert client.get(copy.get_absolute_url()).status_code == 404
        assert client.get(classroom.get_absolute_url()).status_code == 404


def test_handing_in_again_keeps_the_first_copy_and_one_can_be_taken_back(
    client, student, classroom, essay
):
    hand_in(classroom.members.get(), essay)
    essay.text = "Better."
    copy = hand_in(classroom.members.get(), essay)
    assert hand_in(classroom.members.get(), essay) == copy
    assert [each.text[:7] for each in HandIn.objects.all()] == ["Better.", "A large"]
    client.force_login(student)
    client.post(reverse("writing:take_back", args=[copy.pk]))
    assert HandIn.objects.get().text.startswith("A large")


REWRITE = "Many kids get aid from the dog."


@pytest.mark.parametrize(
    ("replacement", "text", "marked"),
    [
        ("large", "A [large] dog, a large cat.", ["large"]),
        ("large", "A [large]r dog.", []),
        ("large", "A [huge] dog.", []),
        (REWRITE, f"So. [{REWRITE}]", [REWRITE]),
        (REWRITE, "[Many kids get my own aid from a dog.]", ["Many kids get", "aid from", "dog"]),
        (REWRITE, "[I wrote all of the rest.]", []),
    ],
)
def test_only_words_that_came_from_prefer_are_marked(student, classroom, replacement, text, marked):
    text, span = marked_text(text)
    accepted = [entry(text, "old", replacement) | {"start": span.start, "end": span.end}]
    copy = hand_in(classroom.members.get(), student.essays.create(text=text, accepted=accepted))
    pieces = marked_pieces(copy)
    assert "".join(words for words, _ in pieces) == text
    assert [words for words, edit in pieces if edit] == marked


def test_a_suggestion_inside_a_rewrite_has_a_mark_of_its_own(student, classroom):
    text = REWRITE.replace("kids", "pups")
    rewrite = entry(REWRITE, "The dog helps.", REWRITE, kind="rewrite")
    essay = student.essays.create(text=text, accepted=[rewrite, entry(text, "kids", "pups")])
    pieces = marked_pieces(hand_in(classroom.members.get(), essay))
    assert [(words, edit["kind"]) for words, edit in pieces if edit] == [
        ("Many", "rewrite"),
        ("pups", "phrase"),
        ("get aid from the dog", "rewrite"),
    ]


def test_the_list_of_essays_does_not_query_per_essay(client, teacher, classroom, essay):
    client.force_login(teacher)
    path = reverse("writing:class_essays", args=[classroom.pk])
    hand_in(classroom.members.get(), essay)
    few = queries_of(client, path)
    for user in add_students(classroom, 3):
        hand_in(user.memberships.get(), user.essays.create(text="Words."))
    assert queries_of(client, path) == few
