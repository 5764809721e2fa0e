import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given
from hypothesis import strategies as st

from paraphrase_engine.errors import InputError
from paraphrase_engine.spreadsheets import write_xlsx
from prefer_web.practice.models import WordList
from prefer_web.practice.word_lists import Line, as_text, read_lines
from prefer_web.writing.views.common_phrases import looked_up_by
from tests.support.people import add_students

LINES = "crucial | très important\ncarry out | faire | We carried out a survey."
ROWS = [["crucial", "très important", ""], ["carry out", "faire", "We carried out a survey."]]


@pytest.fixture
def post(client, teacher, classroom, in_process):
    client.force_login(teacher)
    url = f"/classes/{classroom.pk}/word-lists/new/"
    return lambda url=url, **fields: client.post(url, {"title": "Unit 1"} | fields)


def test_lines_are_read_as_teachers_type_them():
    text = "1. well-known - famous\n\n• rely on = need\ngap\t空白\tMind the gap.\nGap\nuse: employ"
    assert read_lines(text) == [
        Line("well-known", "famous"),
        Line("rely on", "need"),
        Line("gap", "空白", "Mind the gap."),
        Line("use", "employ"),
    ]


@given(st.text("ab |=:-\t\n1.", max_size=40))
def test_a_saved_list_reads_back_the_same(text):
    try:
        lines = read_lines(text)
    except InputError:
        return
    assert [line.words for line in read_lines(as_text(lines))] == [line.words for line in lines]


@pytest.mark.parametrize(
    "content",
    [
        "\n".join(map(",".join, ROWS)).encode(),
        "\r\n".join(map(";".join, [["Unit 1"], ["Word", "French", "Example"], *ROWS])).encode(
            "cp1252"
        ),
        "\n".join("\t".join([f"{n}", *row]) for n, row in enumerate(ROWS)).encode("utf-16"),
        write_xlsx({"A": [row[::-1] for row in [["Phrase", "Meaning", "Sentence"], *ROWS]]}),
    ],
    ids=["plain", "titled", "numbered", "workbook"],
)
def test_a_file_is_added_to_the_box_for_the_teacher_to_see(post, content):
    page = post(text="typed", read="", file=SimpleUploadedFile("list.csv", content))
    assert page.context["form"]["text"].value() == f"typed\n{LINES}"
    assert not WordList.objects.exists()


def test_a_bad_line_is_named_and_nothing_is_lost(post):
    page = post(text="crucial\n压力 | stress").text
    assert "Line 2: start with an English word" in page and "压力 | stress" in page


def test_only_what_three_students_looked_up_can_be_picked(post, classroom):
    for place, student in enumerate(add_students(classroom, 3)):
        for key in ("crucial", f"private{place}", ""):
            student.lookups.create(key=key, found=True)
    assert [row["key"] for row in looked_up_by(classroom)] == ["crucial"]
    assert "valid choice" in post(picked="private0").text
    post(picked="crucial")
    assert [item.words for item in WordList.objects.get().items.all()] == ["crucial"]


def test_the_teacher_sees_who_has_practised_also_after_an_edit(
    post, client, learner, classroom, django_assert_max_num_queries
):
    add_students(classroom, 5)
    post(text=f"informations\n{LINES}")
    word_list = WordList.objects.get()
    learner.answer(learner.start(), "crucial")
    card = learner.next()
    assert 'We <mark class="gap">c______ ___</mark> a survey.' in card.text
    learner.answer(card, "")
    post(f"{word_list.get_absolute_url()}edit/", text=f"ubiquitous | partout\n{LINES}")
    with django_assert_max_num_queries(15):
        page = client.get(word_list.get_absolute_url())
    counts = {str(who): (c.get("tried"), c.get("known")) for who, c in page.context["students"]}
    assert (counts["student"], counts["ENG101-1"], page.context["size"]) == (
        (2, 1),
        (None, None),
        3,
    )
    assert "1 / 6" in client.get(f"/classes/{classroom.pk}/word-lists/").text
    assert "partout" in learner.next().text

    classroom.members.filter(student__username="student").delete()
    assert "all for now" in learner.next().text


def test_a_page_opened_earlier_keeps_what_another_window_added(post, client):
    post(text="crucial\nvital")
    word_list = WordList.objects.get()
    url = f"{word_list.get_absolute_url()}edit/"
    newest = client.get(url).context["form"]["newest"].value()
    post(url, text="crucial\nvital\nevidence", newest=newest)
    post(url, text="crucial\nclaim", newest=newest)
    assert [item.words for item in word_list.items.all()] == ["crucial", "claim", "evidence"]
