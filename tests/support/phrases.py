"""Selections written as "It is a [big] dog"."""

from paraphrase_engine.english.spans import Span
from paraphrase_engine.phrases.slot import Slot


def marked(text):
    return text.replace("[", "").replace("]", ""), Span(text.index("["), text.index("]") - 1)


def slot(text):
    return Slot.at(*marked(text))


def ask(suggester, text, **options):
    text, span = marked(text)
    return suggester.suggest(text, span.start, span.end, **options)


def wordings(suggester, text, **options):
    return [each.text for each in ask(suggester, text, **options).suggestions]


def results(suggester, text, **options):
    """The text after each suggestion."""
    plain, _ = marked(text)
    return [
        plain[: each.span.start] + each.replacement + plain[each.span.end :]
        for each in ask(suggester, text, **options).suggestions
    ]
