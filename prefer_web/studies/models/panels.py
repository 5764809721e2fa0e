from django.db import models

from prefer_web.accounts.models import User, new_token


class Panel(models.Model):
    """The raters of one study or comparison."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="+")
    seed = models.CharField(max_length=40, default=new_token)
    # Those who have downloaded the key to what is rated: each answer's arm, or each method's ranks.
    unblinded = models.ManyToManyField(User, related_name="+")

    def __str__(self) -> str:
        return f"Panel {self.pk}"

    def active_raters(self) -> list["Rater"]:
        return list(self.raters.filter(retired=False).select_related("user"))


class Rater(models.Model):
    """A seat on a panel. Its ratings outlive the account, and count until it is retired."""

    panel = models.ForeignKey(Panel, models.CASCADE, related_name="raters")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="seats")
    number = models.PositiveSmallIntegerField()
    retired = models.BooleanField(default=False)
    # They have seen the results or other raters' scores, so their own can no longer change.
    final = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["panel", "user"], name="one_seat_each"),
            models.UniqueConstraint(fields=["panel", "number"], name="seat_numbers_differ"),
        ]

    def __str__(self) -> str:
        return f"R{self.number}"
