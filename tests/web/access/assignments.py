from tests.support.assignments import SOURCE, give_back, hand_in_text
from tests.support.roles import SITTERS, TEACHERS

RULES = [
    ({"teacher"}, "new edit delete return_all work save return forget_comment"),
    (TEACHERS, "bank"),
    (SITTERS | {"student", "teacher"}, "list assignment"),
    (SITTERS | {"student"}, "start"),
    ({"student"}, "hand_in take_back"),
    ({"student", "teacher"}, "draft compare"),
]


def furnish(school):
    student, teacher = school.people["student"], school.people["teacher"]
    assignment = school.member.classroom.assignments.create(
        teacher=teacher, title="Bees", source=SOURCE, citation="Lee, 2020", min_words=5
    )
    comment = {"id": "a", "start": 0, "end": 4, "text": "Use your own words."}
    give_back(hand_in_text(assignment, student), revise=True, comments=[comment], mark=40)
    draft = hand_in_text(assignment, student, "Looking for food, bees spread pollen.")
    school.values |= {
        "assignment_id": assignment.pk,
        "work_id": draft.work_id,
        "draft_id": draft.pk,
        "comment_id": teacher.saved_comments.create(text=comment["text"]).pk,
    }
