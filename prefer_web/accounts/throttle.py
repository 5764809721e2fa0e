"""Limits on guessing. Only wrong guesses count, so a class behind one address signs in freely."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from prefer_web.accounts.models import Guess

WINDOW = timedelta(minutes=10)


@contextmanager
def guessing(limits: Mapping[str, int]) -> Iterator[None]:
    """The block raises if the guess is wrong. `limits` gives the guesses allowed under each key."""
    allowed = {salted_hmac("guess", key).hexdigest(): limit for key, limit in limits.items()}
    Guess.objects.filter(made_at__lt=timezone.now() - WINDOW).delete()
    # Counted before the check, so that guesses sent side by side cannot outrun the limit.
    guesses = Guess.objects.bulk_create([Guess(key=key) for key in allowed])
    this_guess = Guess.objects.filter(pk__in=[guess.pk for guess in guesses])
    if any(Guess.objects.filter(key=key).count() > limit for key, limit in allowed.items()):
        this_guess.delete()
        raise ValidationError(_("Too many wrong tries. Wait ten minutes, then try again."))
    yield
    this_guess.delete()
