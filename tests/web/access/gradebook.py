from prefer_web.gradebook.models import Proofreading

RULES = [({"teacher"}, "grid export mistakes student")]


def furnish(school):
    school.forms["gradebook:export"] = {"format": "canvas"}
    draft = school.people["student"].works.get().drafts.first()
    found = [["article", "food", "the food"]]
    Proofreading.objects.create(draft=draft, words=11, is_done=True, found=found)
