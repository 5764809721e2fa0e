from prefer_web.coach import attempts, reviews
from prefer_web.coach.sources import Source
from tests.support.coach import COPY, SOURCE
from tests.support.roles import SIGNED_IN

RULES = [
    (SIGNED_IN, "exercises"),
    ({"student"}, "exercise delete attempt read_attempt"),
    ({"teacher"}, "read_review"),
    # The school's essay has no source. See test_essays.py.
    (set(), "check_essay"),
]


def furnish(school):
    source = Source(SOURCE, "Lee, 2020")
    exercise = attempts.new_exercise(school.people["student"], source)
    attempts.record(exercise, SOURCE)
    school.values["exercise_id"] = exercise.pk
    attempt = {"attempt_id": attempts.record(exercise, COPY).pk}
    school.particular |= {"coach:attempt": attempt, "coach:read_attempt": attempt}
    ticket = reviews.ticket_for(school.people["teacher"], source, COPY)
    school.forms["coach:read_review"] = {"ticket": ticket}
