"""What a worker is told of a text, and from its answer what the panel shows and the history keeps.

A question waits on the broker, so it holds no more of an essay than the answer depends on.
"""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import zip_longest
from typing import Any

from paraphrase_engine.corrections.answers import Correction
from paraphrase_engine.english.sentences import sentence_around
from paraphrase_engine.english.spans import Span, phrase_key, snap_to_words
from paraphrase_engine.phrases.answers import Foreign
from prefer_web.accounts.models import User
from prefer_web.writing import storage
from prefer_web.writing.mistakes import kinds_of
from prefer_web.writing.models import Essay, Lookup, Offer

# In characters. Whether a line end or a full stop ends a sentence can depend on the lines nearby.
MARGINS = (0, 100, 1000)
# What one call for places to look reads, before and after its start.
BEFORE_A_STRETCH, STRETCH = 1300, 4500


@dataclass(frozen=True)
class Underlined:
    """What a check of the essay has found in a selection."""

    correction: Correction
    # The writer has chosen to leave it.
    ignored: bool


# Filled by an app above.
underline_finders: list[Callable[[Essay, str, Span], Underlined | None]] = []


@dataclass(frozen=True)
class Reply:
    """The engine's Answer after its trip through the broker, with the text that was asked about."""

    text: str
    selection: Span
    offers: list[Offer]
    nearby: Span | None
    library_only: bool
    correction: Correction | None = None
    # The backbone may find a correction, or a better one.
    doubted: bool = False
    # `Glance`s as dicts: of the selection, and of each offer. A study's test has none.
    own: dict[str, Any] | None = None
    glances: Sequence[dict[str, Any]] = ()
    foreign: Foreign | None = None
    # "Which word goes here?" may be asked of the selection.
    searchable: bool = False

    @classmethod
    def read(cls, text: str, answer: dict[str, Any], offset: int = 0) -> "Reply":
        """The answer is about the part of `text` that starts at `offset`."""
        offers = []
        for suggestion in answer["suggestions"]:
            span, words = _shifted(Span(**suggestion["span"]), offset), suggestion["replacement"]
            offers.append(
                Offer(
                    text=suggestion["text"],
                    start=span.start,
                    end=span.end,
                    replacement=_as_typed_in(text, words),
                    doubtful=suggestion["doubtful"],
                    from_school=suggestion["from_school"],
                )
            )
        selection = _shifted(Span(**answer["selection"]), offset)
        nearby = answer["nearby"] and _shifted(Span(**answer["nearby"]), offset)
        if correction := answer.get("correction"):
            correction = Correction.from_dict(correction).moved(offset)
            correction = replace(correction, replacement=_as_typed_in(text, correction.replacement))
        given = answer.keys() & {"doubted", "own", "glances", "searchable"}
        extras = {name: answer[name] for name in given}
        extras["foreign"] = answer.get("foreign") and Foreign(**answer["foreign"])
        return cls(text, selection, offers, nearby, answer["library_only"], correction, **extras)

    @property
    def phrase(self) -> str:
        return self.selection.of(self.text)

    @property
    def nearby_phrase(self) -> str:
        return self.nearby.of(self.text) if self.nearby else ""

    @property
    def mistaken_words(self) -> str:
        return self.correction.span.of(self.text) if self.correction else ""

    @property
    def correction_offer(self) -> Offer | None:
        if self.correction is None:
            return None
        span, words = self.correction.span, self.correction.replacement
        return Offer(
            text=words,
            start=span.start,
            end=span.end,
            replacement=words,
            doubtful=False,
            mistakes=kinds_of(self.correction),
        )

    @property
    def rows(self) -> list[tuple[Offer, str, dict[str, Any] | None]]:
        """Each offer, the words that it replaces if more than the selection, and its glance."""
        spans = [Span(offer["start"], offer["end"]) for offer in self.offers]
        replaced = ["" if span == self.selection else span.of(self.text) for span in spans]
        return list(zip_longest(self.offers, replaced, self.glances))

    def in_sentence(self) -> tuple[str, list[Offer]]:
        """The selection's sentence, and all that is offered, with offsets counted within it."""
        sentence = sentence_around(self.text, self.selection)
        offers = [
            offer | {"start": offer["start"] - sentence.start, "end": offer["end"] - sentence.start}
            for offer in filter(None, [self.correction_offer, *self.offers])
        ]
        return sentence.of(self.text), offers


def _as_typed_in(text: str, words: str) -> str:
    """The writer's kind of apostrophe may show only outside the part that a worker saw."""
    curly = "’" in text and "'" not in text
    return words.replace("'", "’") if curly else words.replace("’", "'")


def _shifted(span: Span, by: int) -> Span:
    return Span(span.start + by, span.end + by)


def neighbourhood(text: str, span: Span) -> Span:
    """The span's sentence, with just enough around it to be found as the same sentence again."""
    sentence = sentence_around(text, span)
    for margin in MARGINS:
        near = Span(max(0, sentence.start - margin), sentence.end + margin)
        found = sentence_around(near.of(text), _shifted(span, -near.start))
        if _shifted(found, near.start) == sentence:
            break
    return near


def ask_about(
    text: str, start: int, end: int, ask: Callable[[str, int, int], dict[str, Any]]
) -> Reply:
    """`ask(text, start, end)` gets the engine's Answer from a worker."""
    # Snapped here, so that too long a selection is refused without waiting for a worker.
    span = snap_to_words(text, start, end)
    near = neighbourhood(text, span)
    answer = ask(near.of(text), span.start - near.start, span.end - near.start)
    return Reply.read(text, answer, near.start)


def ask_where_to_look(
    text: str, start: int, ask: Callable[[str, int], dict[str, Any]]
) -> dict[str, Any]:
    """`ask(text, start)` gets the engine's Marks from a worker."""
    near = Span(max(0, start - BEFORE_A_STRETCH), start + STRETCH)
    answer = ask(near.of(text), start - near.start)
    marks = [
        mark | {"span": asdict(_shifted(Span(**mark["span"]), near.start))}
        for mark in answer["marks"]
    ]
    if answer["resume_at"] is not None:
        return {"marks": marks, "resume_at": near.start + answer["resume_at"]}
    return {"marks": marks, "resume_at": near.end if near.end < len(text) else None}


def underlined_at(essay: Essay, text: str, selection: Span) -> Underlined | None:
    return next(filter(None, (find(essay, text, selection) for find in underline_finders)), None)


def record_lookup(user: User, essay: Essay | None, reply: Reply, *, answers: bool) -> Lookup:
    """Without `answers`, the correction is left out, since History would show it."""
    found = bool(reply.offers or reply.correction)
    reply = reply if answers else replace(reply, correction=None)
    sentence, offers = reply.in_sentence()
    lookup = Lookup(
        user=user,
        essay=essay,
        phrase=reply.phrase,
        key=phrase_key(reply.phrase),
        sentence=sentence,
        offers=offers,
        found=found,
    )
    storage.store(user.pk, lookup)
    return lookup


def add_offers(lookup: Lookup, reply: Reply) -> int:
    """For a later, better reply to the same look-up. Returns the rank of its first offer."""
    first, earlier = len(lookup.offers), storage.size_of(lookup)
    lookup.offers += reply.in_sentence()[1]
    lookup.found = bool(lookup.offers)
    storage.claim(lookup.user_id, storage.size_of(lookup) - earlier)
    Lookup.objects.filter(pk=lookup.pk).update(offers=lookup.offers, found=lookup.found)
    return first
