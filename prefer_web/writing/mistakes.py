"""How a correction's kind and reasons are put to a reader."""

from collections.abc import Iterable

from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from paraphrase_engine.corrections.answers import Correction
from paraphrase_engine.corrections.reasons import Kind, Reason
from paraphrase_engine.english.spans import Span

# None gives an answer away, as "missing article" would.
_NAMES = {
    Kind.SPELLING: _("Spelling"),
    Kind.CAPITAL: _("Capital letter"),
    Kind.PUNCTUATION: _("Punctuation"),
    Kind.FORM: _("Word form"),
    Kind.AGREEMENT: _("Agreement"),
    Kind.TENSE: _("Tense"),
    Kind.NUMBER: _("Singular or plural"),
    Kind.COUNTABILITY: _("Countable or uncountable"),
    Kind.ARTICLE: _("Article"),
    Kind.PREPOSITION: _("Preposition"),
    Kind.ORDER: _("Word order"),
    Kind.MISSING: _("Missing word"),
    Kind.EXTRA: _("Extra word"),
    Kind.WORDING: _("Word choice"),
}


def overlap(one: Span, other: Span) -> bool:
    return one.start < other.end and other.start < one.end


def kinds_of(correction: Correction) -> list[str]:
    return [reason.kind.value for reason in correction.reasons]


def name_of(kind: str) -> str:
    return str(_NAMES[Kind(kind)])


def names_of(kinds: Iterable[str]) -> str:
    return " · ".join(map(name_of, dict.fromkeys(kinds)))


def reasons_html(correction: Correction) -> str:
    return format_html_join(
        " ", "{}", ([_html(each)] for each in dict.fromkeys(correction.reasons))
    )


def _html(reason: Reason) -> str:
    words = {name: format_html('<i lang="en">{}</i>', word) for name, word in reason.words.items()}
    return format_html(gettext(reason.template), **words)
