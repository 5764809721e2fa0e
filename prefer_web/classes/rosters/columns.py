"""Which columns of a class list hold what, by their headings."""

import re
from collections.abc import Sequence
from functools import cache

from paraphrase_engine.spreadsheets import Row

HEADING_SEARCH = 30

# For each detail, the headings that may hold it, best first: those of Canvas, Brightspace and
# Moodle's language packs, and common ones of home-made lists.
_HEADINGS = {
    "name": """full name, student name, student, students, learner, pupil, user full name,
        nombre completo, nombre y apellidos, apellidos y nombre, nom complet, nome completo,
        vollständiger name, volledige naam, фио, ad soyad, adı soyadı, họ và tên, họ tên,
        nama lengkap, 姓名, 学生姓名, 學生姓名, 全名, 氏名, 성명""",
    # The whole name when it stands alone, and otherwise the half that no other column holds.
    "bare name": """name, names, nombre, nom, nome, naam, navn, namn, nimi, nume, név, jméno, nama,
        имя, ім'я, όνομα, ad, adı, tên, الاسم, نام, שם, ชื่อ, 名字, 名前, 이름""",
    "given": """first name, given name, given names, forename, first, vorname, prénom, prenom,
        nombres, voornaam, fornavn, förnamn, etunimi, imię, křestní jméno, keresztnév, prenume,
        vardas, izena, nama depan, tên đệm và tên, μικρό/βαπτιστικό όνομα, الاسم الأول, پہلا نام,
        שם פרטי, 名""",
    "family": """surname, last name, family name, last, nachname, familienname, nom de famille,
        apellidos, apellido, cognoms, cognome, apelido, apelidos, sobrenome, achternaam, efternavn,
        etternavn, efternamn, sukunimi, nazwisko, příjmení, vezetéknév, nume de familie, pavardė,
        abizenak, soyadı, soyad, nama akhir, họ, фамилия, прізвище, επίθετο, επώνυμο, الاسم الأخير,
        نام خانوادگی, نام کا آخری حصہ, שם משפחה, นามสกุล, 姓, 姓氏, 성""",
    "number": """sis user id, sis id, org defined id, id number, student id, student number,
        student no, id-nummer, matrikelnummer, número de id, número id, numéro d'identification,
        número de identificação, número de identificação (id), código de identificação,
        codice identificativo, numero id, nummer (id), numer id, număr id, id numeris, id zenbakia,
        id numarası, tunnistenumero, azonosítószám, nomor ktp, mã số id, индивидуальный номер,
        індивідуальний номер, αναγνωριστικός αριθμός, αριθμός ταυτότητας, رقم المُعرَّف,
        رقم بطاقة التعريف, کد شناسائی, آئی ڈی نمبر, מספר זיהוי, หมายเลข id, 学号, 學號, id号码,
        識別號碼, idナンバ, idナンバー, 学籍番号, id 번호, 학번, id""",
    "login": """sis login id, login id, username, anmeldename, nombre de usuario, nom d'utilisateur,
        nome de utilizador, nome de usuário, gebruikersnaam, логин, 用户名, 帳號, ユーザ名""",
    "email": """email address, email, mail, e-mail-adresse, e-mailadres, e-postadress,
        e-postadresse, sähköpostiosoite, adresse de courriel, courriel, dirección de correo,
        correo electrónico, adreça electrònica, enderezo de correo, endereço de email,
        indirizzo email, adresa de e-mail, e-mailová adresa, e-mail cím, el. pašto adresas,
        helbide elektronikoa, e-posta adresi, alamat email, thư điện tử, адрес электронной почты,
        електронна пошта, διεύθυνση ηλε.ταχυδρομείου, διεύθυνση ηλεκτρονικού ταχυδρομείου,
        عنوان البريد الإلكتروني, آدرس پست الکترونیک, ای میل اڈریس, כתובת דואר אלקטרוני, อีเมล, 邮箱,
        电子邮件, 电子邮件地址, 電子郵件, メールアドレス, 이메일 주소""",
    "group": """section, sections, group, groups, class, klasse, klas, classe, gruppe, gruppen,
        groupe, groupes, grupo, grupos, gruppo, gruppi, groep, groepen, grupa, grupy, grup, группа,
        группы, 班级, 班級, 小组, 群組, グループ, クラス""",
}
NAME_DETAILS = frozenset({"name", "given", "family"})

# A detail's place in each row.
Columns = dict[str, int]


def find_heading_row(rows: Sequence[Row]) -> Row | None:
    """The row with the most known headings, if they include a name or at least two details."""

    def merit(row: Row) -> tuple[bool, int]:
        columns = find_columns(row)
        return bool(columns.keys() & NAME_DETAILS), len(columns)

    best = max(rows[:HEADING_SEARCH], key=merit)
    return best if merit(best) >= (False, 2) else None


def find_columns(heading_row: Row) -> Columns:
    columns = {detail: places[0] for detail, places in _places(heading_row).items() if places}
    bare = columns.pop("bare name", None)
    if bare is not None and "name" not in columns:
        missing = {"given", "family"} - columns.keys()
        if len(missing) == 1:
            columns[missing.pop()] = bare
        else:
            columns["name"] = bare
    if columns.keys() >= {"given", "family"}:
        columns.pop("name", None)
    elif "name" in columns:
        columns.pop("given", None)
        columns.pop("family", None)
    # Canvas's own "ID" is a row of its database, which neither students nor the school know.
    from_canvas = _key(heading_row.cell(columns.get("login"))) == "sisloginid"
    if from_canvas and _key(heading_row.cell(columns.get("number"))) == "id":
        del columns["number"]
    return columns


def identifier_columns(heading_row: Row) -> list[int]:
    """Every column that holds some ID. An earlier import may have stored any of them."""
    places = _places(heading_row)
    return [*places["number"], *places["login"]]


def _places(heading_row: Row) -> dict[str, list[int]]:
    """For each detail, the columns that may hold it, best first."""
    headings = {_key(cell): place for place, cell in reversed(list(enumerate(heading_row.cells)))}
    return {
        detail: [headings[known] for known in _known(detail) if known in headings]
        for detail in _HEADINGS
    }


@cache
def _known(detail: str) -> list[str]:
    return [_key(heading) for heading in _HEADINGS[detail].split(",")]


def _key(heading: str) -> str:
    # Capitals lose the difference between Turkish's two i's.
    return re.sub(r"[\W_]", "", heading[:100].upper().casefold())
