from django.db import models
from django.utils.translation import gettext_lazy as _


class Cause(models.TextChoices):
    """Why a launch is refused, as an admin needs to hear it."""

    PLATFORM = "platform", _("No platform is registered in Prefer with this issuer and client ID.")
    REQUEST = "request", _("The platform’s request is incomplete, or is not LTI 1.3.")
    DENIED = "denied", _("The platform would not confirm who you are.")
    STATE = "state", _("The launch was not started in this browser, or its cookie was blocked.")
    REPLAY = "replay", _("The launch has been used already, or was started too long ago.")
    NONCE = "nonce", _("The token’s nonce is not the one that Prefer sent.")
    ISSUER = "issuer", _("The token’s issuer is not the platform that started the launch.")
    AUDIENCE = "audience", _("The token’s audience is not Prefer’s client ID.")
    KEYS = "keys", _("Prefer could not fetch the platform’s public keys.")
    SIGNATURE = "signature", _("The token’s signature fits none of the platform’s public keys.")
    EXPIRED = "expired", _("The token has expired, or is dated ahead. Check both servers’ clocks.")
    DEPLOYMENT = "deployment", _("This deployment ID is not registered in Prefer.")
    TARGET = (
        "target",
        _("The link’s target is outside Prefer. Check the tool’s URL and PREFER_URL."),
    )
    COURSE = "course", _("The launch names no course. Prefer opens only from inside a course.")
    ROLE = "role", _("The platform lists you as neither instructor nor learner in this course.")


class Refusal(Exception):
    def __init__(self, cause: Cause, detail: object = "") -> None:
        super().__init__(cause.value)
        self.cause, self.detail = cause, str(detail)[:300].encode(errors="replace").decode()
