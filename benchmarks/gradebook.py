"""Time of the gradebook's pages and files, on 300 simulated students and 20 assignments."""

import os
import random
import statistics
import tempfile
import time
from decimal import Decimal

import django

STUDENTS, ASSIGNMENTS, RUNS = 300, 20, 5
SOURCE = "Farmers who plant flowers beside their fields see the bees return within a year. " * 11
TEXT = "A year is enough to get bees back, if a farm has teh flowers beside their fields. " * 9


def simulate() -> tuple[int, int]:
    """The ids of the class and of one member. Every student has handed in everything."""
    from django.utils import timezone

    from prefer_web.accounts.models import User
    from prefer_web.assignments.models import Draft, Work
    from prefer_web.classes.models import Classroom
    from prefer_web.gradebook.models import Proofreading

    chance, now = random.Random(0), timezone.now()
    teacher = User.objects.create(username="teacher", role="teacher")
    classroom = Classroom.objects.create(teacher=teacher, name="Simulated")
    students = User.objects.bulk_create(User(username=f"s{n}") for n in range(STUDENTS))
    members = [classroom.members.create(student=each) for each in students]
    for number in range(ASSIGNMENTS):
        assignment = classroom.assignments.create(title=f"Unit {number}", source=SOURCE, due_at=now)
        works = Work.objects.bulk_create(
            Work(
                assignment=assignment,
                student=student,
                state=chance.choices(["returned", "revising", "handed-in"], [8, 1, 1])[0],
                handed_in_at=now,
                late=chance.random() < 0.1,
                mark=Decimal(chance.randrange(201)) / 2,
            )
            for student in students
        )
        drafts = Draft.objects.bulk_create(Draft(work=each, number=1, text=TEXT) for each in works)
        found = [["spelling", "teh", "the"]] * 9
        Proofreading.objects.bulk_create(
            Proofreading(draft=each, words=150, is_done=True, found=found) for each in drafts
        )
    return classroom.pk, members[0].pk


def measure() -> None:
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from prefer_web.accounts.models import User
    from prefer_web.cli import prepare_database

    prepare_database()
    class_id, member_id = simulate()
    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.get(username="teacher"))
    for name, path in {
        "Grid": f"{class_id}/",
        "One student": f"students/{member_id}/",
        "Commonest mistakes": f"{class_id}/mistakes/",
        "CSV": f"{class_id}/export/?format=canvas",
        "XLSX": f"{class_id}/export/?format=xlsx",
    }.items():
        walls, works = [], []
        for _ in range(RUNS):
            wall, work = time.perf_counter(), time.process_time()
            with CaptureQueriesContext(connection) as queries:
                assert client.get(f"/gradebook/{path}").status_code == 200
            walls.append(1000 * (time.perf_counter() - wall))
            works.append(1000 * (time.process_time() - work))
        times = f"{statistics.median(walls):.0f} ms ({statistics.median(works):.0f} of CPU)"
        print(f"{name}: {times}, {len(queries)} queries")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DJANGO_SETTINGS_MODULE"] = "prefer_web.settings"
        os.environ |= {"PREFER_DATA_DIR": folder, "DATABASE_URL": ""}
        django.setup()
        measure()


if __name__ == "__main__":
    main()
