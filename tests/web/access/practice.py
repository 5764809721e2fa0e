from tests.support.roles import NOT_SITTING

RULES = [
    ({"teacher"}, "lists new_list progress edit_list delete_list"),
    ({"student"}, "keep edit forget"),
    ({"student"}, "word_list start_list"),
    (NOT_SITTING, "phrasebook add anki home start review answer answered"),
]


def furnish(school):
    student = school.people["student"]
    saved = student.phrasebook.create(phrase="important", paraphrase="crucial")
    word_list = school.member.classroom.word_lists.create(
        title="Unit 1", author=school.people["teacher"]
    )
    item = word_list.items.create(position=0, words="play a key role")
    student.cards.create(item=item)
    student.reviews.create(right=True)
    school.values |= {"saved_id": saved.pk, "list_id": word_list.pk, "entry_id": saved.pk}
    school.particular["practice:answer"] = {"kind": "saved"}
