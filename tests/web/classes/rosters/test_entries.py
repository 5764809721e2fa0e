from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraphrase_engine.errors import InputError
from paraphrase_engine.spreadsheets import read_table, write_csv, write_xlsx
from prefer_web.classes.rosters.entries import read_roster

ROSTERS = Path(__file__).parents[4] / "fixtures" / "rosters"
CLASS = [("Åsa Sample", "00123"), ("樣本小明", "00124"), ("José O'Sample", "00125")]


def students(data):
    return [(entry.name, entry.number) for entry in read_roster(data, "class.csv").entries]


@pytest.mark.parametrize("name", ["canvas.csv", "moodle.csv", "excel-semicolons.csv"])
def test_each_program_s_roster_gives_the_same_three_students(name):
    data = (ROSTERS / name).read_bytes()
    assert students(data) == CLASS
    table = [row.cells for row in read_table(data, name, max_rows=10).rows]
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
        ("Name,ID\nMei Lin,70.0\n", ("Mei Lin", "70")),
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
    ("name", "expected"),
    [
        ("brightspace.csv", [("Mei Lin", "00417")]),
        ("half-name.csv", [("Jan Muster", "11"), ("Eva Muster", "12")]),
        ("moodle-language.csv", [("Jan Muster", "31")]),
    ],
)
def test_other_programs_lists_are_understood(name, expected):
    assert students((ROSTERS / name).read_bytes()) == expected


@pytest.mark.parametrize(
    "headings",
    [
        "First name,Last name,ID number,Institution,Department,Email address",
        "Nombre,Apellido(s),Número de ID,Institución,Departamento,Dirección de correo",
        "Prénom,Nom,Numéro d’identification,Institution,Département,Adresse de courriel",
        "Nom,Cognoms,Número ID,,,Adreça electrònica",
        "Nome,Sobrenome,Número de identificação,,,Endereço de email",
        "ADI,SOYADI,ID NUMARASI,,,E-POSTA ADRESI",
        "Имя,Фамилия,Индивидуальный номер,,,Адрес электронной почты",
        "الاسم الأول,الاسم الأخير,رقم المعرف,,,عنوان البريد الإلكتروني",
        "ชื่อ,นามสกุล,หมายเลข ID,,,อีเมล",
        "名,姓,IDナンバ,,,メールアドレス",
        "名字,姓氏,識別號碼,,,電子郵件",
        "이름,성,id 번호,,,이메일 주소",
    ],
)
def test_moodle_is_understood_in_other_languages(headings):
    (entry,) = read_roster(f"{headings}\nMei,Lin,007,,,m@x.edu\n".encode(), "class.csv").entries
    assert (entry.name, entry.number, entry.email) == ("Mei Lin", "007", "m@x.edu")


@pytest.mark.parametrize(
    "text",
    [
        'Student,ID,SIS Login ID\n    Points Possible\n"Lin, Mei",501,s7\n"prueba, Un",9,TEST',
        'Student,ID,SIS User ID,SIS Login ID\n"Lin, Mei",501,,s7\n"Student, Test",9,,TEST',
        "LastName,FirstName,ID,SIS Login ID\n    Points Possible\nLin,Mei,501,s7",
        "Username,Last Name,First Name,End-of-Line Indicator\n#s7,Lin,Mei,#",
        "OrgDefinedId,Last Name,First Name\n#s7,_,Mei Lin",
        "Name,First name,ID\nLin,Mei,s7",
        "Name,First name,ID\nMei Lin,Mei,s7",
        'Name,Surname,ID\n"Lin, Mei",Lin,s7',
    ],
)
def test_the_whole_name_and_the_id_that_the_student_knows_are_found(text):
    assert students(text.replace("TEST", "4f1c0a77d2" * 4).encode()) == [("Mei Lin", "s7")]


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Mei Lin,001\n", "No column of names"),
        ("Name,ID\n", "No students"),
        ("Name,Eesnimi\nTamm,Mari\n", "Half of each name"),
        ("Surname,Rufname\nde Vries,Jan\n", "Half of each name"),
    ],
)
def test_a_list_that_may_be_misread_says_so(text, warning):
    assert warning in read_roster(text.encode(), "class.csv").warning


def test_a_name_written_without_a_space_is_whole():
    assert not read_roster("姓名\n王小明\n".encode(), "class.csv").warning


def test_too_many_students_are_refused():
    with pytest.raises(InputError, match="more than 5,000"):
        students(("Name,ID\n" + "".join(f"A,{n}\n" for n in range(5001))).encode())


@given(
    order=st.permutations(range(4)),
    cells=st.lists(st.lists(st.text('aé名 ,#"=-07', max_size=5), min_size=4, max_size=4)),
)
def test_every_row_is_taken_or_explained_whatever_the_order_of_columns(order, cells):
    table = [["Surname", "First name", "ID", "Email"], *cells]
    usual = read_roster(write_csv(table), "class.csv")
    shuffled = read_roster(write_csv([row[n] for n in order] for row in table), "class.csv")
    assert shuffled.entries == usual.entries
    assert len(usual.entries) + len(usual.skipped) == len(usual.table.rows) - 1
