import pytest
from django.contrib.auth import authenticate
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from prefer_web.classes.enrolment import enrol
from prefer_web.classes.rosters.entries import Entry


@pytest.fixture
def upload(client, teacher, classroom, settings):
    client.force_login(teacher)

    def upload(name, content=None):
        file = SimpleUploadedFile(
            name, content or (settings.FIXTURES_DIR / "rosters" / name).read_bytes()
        )
        return client.post(reverse("classes:roster", args=[classroom.pk]), {"file": file})

    return upload


def change(client, preview, **changes):
    """Sends the preview's own form, as it stands but for `changes`."""
    data = {field.name: field.value() for field in preview.context["layout"]} | changes
    data = {name: "" if value is None else value for name, value in data.items()}
    return client.post(preview.request["PATH_INFO"], data | {"packed": preview.context["packed"]})


def listed(preview):
    return [(match.entry.name, match.entry.number) for match in preview.context["matches"]]


def confirm(client, classroom, preview, **answers):
    data = {"previewed": preview.context["previewed"], **answers}
    return client.post(reverse("classes:roster_import", args=[classroom.pk]), data)


def test_the_preview_lists_skipped_rows_and_changes_nothing(upload, classroom):
    page = upload("canvas.csv").text
    assert (
        "Add 3 students" in page and "3 rows will be skipped" in page and "Points Possible" in page
    )
    assert classroom.members.count() == 1


@pytest.mark.parametrize("first", ["canvas.csv", "moodle.csv", "excel-semicolons.csv"])
def test_any_roster_gives_the_same_class_and_importing_again_adds_nobody(
    client, upload, classroom, first
):
    slips = confirm(client, classroom, upload(first)).context["slips"]
    assert [(slip.user.name, slip.user.username) for slip in slips] == [
        ("Åsa Sample", "00123"),
        ("樣本小明", "00124"),
        ("José O'Sample", "00125"),
    ]
    for again in ["canvas.csv", "moodle.csv", "excel-semicolons.csv"]:
        assert confirm(client, classroom, upload(again)).status_code == 302
    assert classroom.members.count() == 4
    assert authenticate(username="00124", password=slips[1].password) == slips[1].user


def test_a_bad_file_gets_its_message(upload):
    assert "damaged" in upload("marks.xlsx", b"PK\x03\x04 cut short").text


def test_a_preview_cannot_be_forged(client, upload, classroom):
    response = client.post(
        reverse("classes:roster_import", args=[classroom.pk]), {"previewed": "[]"}
    )
    assert response.status_code == 404


def test_the_teacher_sets_the_columns_of_a_list_without_headings(client, upload, classroom):
    preview = upload("class.csv", b"7,Lin,Mei\n8,Li,Bo\n")
    assert "No column of names" in preview.text and "Add " not in preview.text
    preview = change(client, preview, number=0, family=1, given=2)
    assert listed(preview) == [("Mei Lin", "7"), ("Bo Li", "8")]
    assert len(confirm(client, classroom, preview).context["slips"]) == 2


def test_unknown_headings_can_be_named_and_choices_last(client, upload):
    preview = upload("class.csv", b"Aeg,2026\nEesnimi,Perenimi\nMari,Tamm\n")
    preview = change(client, change(client, preview, given=0, family=1), headings_in=2)
    assert listed(change(client, preview)) == [("Mari Tamm", "")]


def test_half_a_name_is_mended_by_choosing_the_other_half(client, upload):
    preview = upload("class.csv", b"Name,Eesnimi,Koos\nTamm,Mari,Mari A. Tamm\n")
    assert "Half of each name" in preview.text
    preview = change(client, preview, given=1)
    assert listed(preview) == [("Mari Tamm", "")] and not preview.context["warnings"]
    assert listed(change(client, preview, name=2)) == [("Mari A. Tamm", "")]


def test_another_heading_row_brings_its_own_columns(client, upload):
    preview = upload("class.csv", b"Name,Email,ID\nMs Ng,ng@x.edu,1\nID,Student\n7,Mei Lin\n")
    assert listed(change(client, preview, headings_in=3)) == [("Mei Lin", "7")]


def test_excel_s_ordinary_csv_is_read_and_its_encoding_named(upload):
    preview = upload("class.csv", "Name;ID\r\nÅsa Müller;7\r\n".encode("cp1252"))
    assert listed(preview) == [("Åsa Müller", "7")]
    assert "read as Western European" in preview.text


@pytest.mark.parametrize(
    ("text", "code_page", "name"),
    [
        ("學號,姓名\n7,王小明\n", "cp950", "王小明"),
        ("ID;Фамилия;Имя\n7;Петров;Иван\n", "cp1251", "Иван Петров"),
        ("学籍番号,氏名\n7,佐々木　花子\n", "cp932", "佐々木 花子"),
    ],
)
def test_another_encoding_needs_no_second_upload(client, upload, text, code_page, name):
    preview = upload("class.csv", text.encode(code_page))
    assert "Western European" in preview.context["warnings"][0]
    assert listed(change(client, preview, code_page=code_page)) == [(name, "7")]


def test_a_file_too_large_to_carry_is_asked_for_again(upload, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 50_000
    preview = upload("canvas.csv")
    assert "choose it again" in preview.text and "Add 3 students" in preview.text


def test_a_carried_file_cannot_be_forged(client, upload):
    preview = upload("canvas.csv")
    response = client.post(preview.request["PATH_INFO"], {"packed": "a:b:c"})
    assert "Choose the file again" in response.text


def test_a_doubtful_match_is_shown_and_can_be_overruled(client, upload, classroom):
    enrol(classroom, [Entry(1, "Åsa Sample", "00123")])
    preview = upload("class.csv", b"Name,ID\nAsa Lind,00123\n")
    assert "Has the ID or email of Åsa Sample (00123)" in preview.text
    (match,) = preview.context["doubtful"]
    confirm(client, classroom, preview, overruled=match.question)
    assert str(classroom.members.get(number="00123")) == "Asa Lind"


def test_canvas_s_own_id_from_an_earlier_import_is_recognised(client, upload, classroom):
    enrol(classroom, [Entry(1, "Mei Lin", "501")])
    preview = upload("canvas.csv", b'Student,ID,SIS Login ID\n"Lin, Mei",501,s007\n')
    assert confirm(client, classroom, preview).status_code == 302
