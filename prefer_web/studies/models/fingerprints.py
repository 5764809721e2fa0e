from django.db import models

from prefer_web.studies.models.design import Study, Tool


class Fingerprint(models.Model):
    """One state of the code, weights and models behind a tool, as a worker reported it."""

    # Earlier releases took none. Studies and workers of theirs get this in place of a digest.
    UNRECORDED = "unrecorded"

    study = models.ForeignKey(Study, models.CASCADE, related_name="fingerprints")
    tool = models.CharField(max_length=12, choices=Tool)
    digest = models.CharField(max_length=16)
    # {part: its digest or version}
    parts = models.JSONField(default=dict)
    # The release and the models' names. They are for people to read, and are not compared.
    labels = models.JSONField(default=dict)
    at_opening = models.BooleanField(default=False)
    first_seen_at = models.DateTimeField()
    # Opening the study is the teacher's agreement to what was there then.
    agreed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["study", "tool", "digest"], name="noted_once")
        ]

    def __str__(self) -> str:
        return self.digest
