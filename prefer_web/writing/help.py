"""What help a person may have, for one text, now."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext_lazy as _

from prefer_web.accounts.hooks import help_refusal
from prefer_web.accounts.models import User
from prefer_web.classes import policy
from prefer_web.classes.models import Checking
from prefer_web.writing.models import Essay

Tool = Literal["corrections", "phrases", "rewrites", "coach"]

_TURNED_OFF = {
    "corrections": _("Your teacher has turned checking off."),
    "phrases": _("Your teacher has turned suggestions off."),
    "rewrites": _("Your teacher has turned rewriting off."),
    "coach": _("Your teacher has turned the coach off."),
}


@dataclass(frozen=True)
class Help:
    """One limit, or the least of several. The defaults allow everything."""

    checking: Checking = Checking.ANSWERS
    phrases: bool = True
    # The name of the method that suggests phrases. Empty for the site's own.
    method: str = ""
    rewrites: bool = True
    coach: bool = True
    protected: tuple[str, ...] = ()
    # Shown when this limit refuses a tool. Empty for "Your teacher has turned ... off."
    reason: str = ""
    # The limits that this is the least of.
    parts: tuple["Help", ...] = field(default=(), compare=False, repr=False)

    @classmethod
    def none(cls, reason: str) -> "Help":
        return cls(Checking.OFF, phrases=False, rewrites=False, coach=False, reason=reason)

    @property
    def corrections(self) -> bool:
        return self.checking != Checking.OFF

    @property
    def answers(self) -> bool:
        """Whether a correction may be shown, and not only its place and kind."""
        return self.checking == Checking.ANSWERS

    def refusal(self, tool: Tool) -> str | None:
        if getattr(self, tool):
            return None
        limit = next((part for part in self.parts if not getattr(part, tool)), self)
        return str(limit.reason or _TURNED_OFF[tool])

    def require(self, tool: Tool) -> "Help":
        if refusal := self.refusal(tool):
            raise PermissionDenied(refusal)
        return self


# Filled by the apps above. Each gives its limit, if it has one. The search box has no essay.
limits: list[Callable[[User, Essay | None], Help | None]] = []


def help_for(user: User, essay: Essay | None = None) -> Help:
    """The least that the user's classes, a running test and every registered limit allow."""
    classes = Help(
        checking=policy.checking_for(user),
        rewrites=policy.rewriting_allowed(user),
        protected=policy.protected_terms(user),
    )
    test = Help.none(refusal) if (refusal := help_refusal(user)) else None
    # In this order, so that the reason shown is the one that lasts longest.
    return least(*filter(None, (classes, *(limit(user, essay) for limit in limits), test)))


def least(*parts: Help) -> Help:
    return Help(
        checking=max((part.checking for part in parts), key=list(Checking).index),
        phrases=all(part.phrases for part in parts),
        method=next((part.method for part in parts if part.method), ""),
        rewrites=all(part.rewrites for part in parts),
        coach=all(part.coach for part in parts),
        protected=tuple(dict.fromkeys(term for part in parts for term in part.protected)),
        parts=parts,
    )
