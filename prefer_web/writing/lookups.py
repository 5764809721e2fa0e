"""From a worker's answer to what the panel shows and the history keeps."""

from dataclasses import dataclass
from typing import Any

from paraphrase_engine.english.sentences import sentence_around
from paraphrase_engine.english.spans import Span, phrase_key
from prefer_web.accounts.models import User
from prefer_web.writing.models import Essay, Lookup, Offer


@dataclass(frozen=True)
class Reply:
    """The engine's Answer after its trip through the broker, with the text that was asked about."""

    text: str
    selection: Span
    offers: list[Offer]
    nearby: Span | None
    library_only: bool

    @classmethod
    def read(cls, text: str, answer: dict[str, Any]) -> "Reply":
        offers = [
            Offer(
                text=suggestion["text"],
                start=suggestion["span"]["start"],
                end=suggestion["span"]["end"],
                replacement=suggestion["replacement"],
                doubtful=suggestion["doubtful"],
            )
            for suggestion in answer["suggestions"]
        ]
        nearby = answer["nearby"] and Span(**answer["nearby"])
        return cls(text, Span(**answer["selection"]), offers, nearby, answer["library_only"])

    @property
    def phrase(self) -> str:
        return self.selection.of(self.text)

    @property
    def nearby_phrase(self) -> str:
        return self.nearby.of(self.text) if self.nearby else ""

    @property
    def rows(self) -> list[tuple[Offer, str]]:
        """Each offer, with the words that it replaces where they are more than the selection."""
        spans = [Span(offer["start"], offer["end"]) for offer in self.offers]
        return [
            (offer, "" if span == self.selection else span.of(self.text))
            for offer, span in zip(self.offers, spans, strict=True)
        ]

    def in_sentence(self) -> tuple[str, list[Offer]]:
        """The selection's sentence, and the offers with their offsets counted within it."""
        sentence = sentence_around(self.text, self.selection)
        offers = [
            offer | {"start": offer["start"] - sentence.start, "end": offer["end"] - sentence.start}
            for offer in self.offers
        ]
        return sentence.of(self.text), offers


def record_lookup(user: User, essay: Essay | None, reply: Reply) -> Lookup:
    sentence, offers = reply.in_sentence()
    return user.lookups.create(
        essay=essay,
        phrase=reply.phrase,
        key=phrase_key(reply.phrase),
        sentence=sentence,
        offers=offers,
        found=bool(offers),
    )
