from django.core import signing

from tests.support.roles import SIGNED_IN, SITTERS, TEACHERS

RULES = [
    (SITTERS | {"student", "outsider", "signed out"}, "join"),
    (SIGNED_IN, "classes"),
    ({"admin"}, "handover handover_class admin_delete"),
    (TEACHERS, "class_new"),
    (
        {"teacher"},
        """class class_settings class_code class_delete roster roster_import slips
        member member_password member_remove class_archive teacher_add teacher_remove
        phrase_list phrase_list_remove""",
    ),
]


def furnish(school):
    member = school.member
    school.values |= {"class_id": member.classroom_id, "member_id": member.pk}
    school.particular["classes:handover"] = {"user_id": school.people["teacher"].pk}
    school.particular["classes:teacher_remove"] = {"user_id": school.people["teacher"].pk}
    member.classroom.listed_phrases.create(phrase="homework", paraphrase="coursework")
    previewed = signing.dumps([], salt=f"roster {member.classroom_id}")
    school.forms["classes:roster_import"] = {"previewed": previewed}
