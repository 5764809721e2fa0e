RULES = [
    ({"student"}, "sentence start watch cancel"),
]


def furnish(school):
    job = school.people["student"].rewrites.create(
        essay=school.essay, sentence="A dog.", state="done"
    )
    school.values["job_id"] = job.pk
