from django.db import models


class Submission(models.Model):
    """One sending of one form from one page, with the answer that it got."""

    key = models.CharField(max_length=64, primary_key=True)
    # Encrypted, as it may hold new passwords. Null while the first request is at work.
    answer = models.BinaryField(null=True)
    # The session that the answer left the browser in, if any.
    session_key = models.CharField(max_length=40, blank=True, db_index=True)
    sent_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.key
