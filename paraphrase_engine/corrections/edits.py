"""A sentence as the models read it, and edits of its tokens."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import regex

from paraphrase_engine.english.analysis import Sentence, Token, analyse
from paraphrase_engine.english.spans import TOKEN, Span, plain

_PIECE = regex.compile(rf"\s+|{TOKEN.pattern}", regex.V1)
_CLOSING = tuple(".,;:!?)%")


@dataclass(frozen=True, order=True)
class Edit:
    """`text` takes the place of the tokens from `first` up to `stop`. Either may be empty."""

    first: int
    stop: int
    text: str

    @cached_property
    def new(self) -> tuple[str, ...]:
        return tuple(TOKEN.findall(self.text))

    @property
    def inserts(self) -> bool:
        return self.first == self.stop

    def distance(self, other: "Edit") -> int:
        """How many tokens lie between the two; below zero if they share one, or one gap."""
        if self.inserts and other.inserts and self.first == other.first:
            return -1
        return max(self.first, other.first) - min(self.stop, other.stop)


@dataclass(frozen=True)
class Source:
    """A writer's sentence in plain typography, with the way back to what they typed."""

    typed: str
    text: str
    # For each character of `text`, the token or the run of spaces in `typed` that it comes from.
    origins: tuple[Span, ...]

    @classmethod
    def of(cls, typed: str) -> "Source":
        text, origins = "", []
        for piece in _PIECE.finditer(typed):
            simple = plain(piece[0]).encode(errors="replace").decode()
            if simple != " " or text[-1:] not in ("", " "):
                text += simple
                origins += [Span(*piece.span())] * len(simple)
        return cls(typed, text.rstrip(), tuple(origins))

    @cached_property
    def sentence(self) -> Sentence:
        return analyse(self.text)

    @property
    def tokens(self) -> tuple[Token, ...]:
        return self.sentence.tokens

    def key(self, place: int) -> str:
        return self.tokens[place].key if 0 <= place < len(self.tokens) else ""

    def span(self, first: int, stop: int) -> Span:
        """In `text`. Of no tokens, the place where the one before them ends."""
        end = self.tokens[stop - 1].span.end if stop else 0
        return Span(self.tokens[first].span.start if first < stop else end, end)

    def typed_span(self, first: int, stop: int) -> Span:
        span = self.span(first, stop)
        return Span(self.origins[span.start].start, self.origins[span.end - 1].end)

    def tokens_in(self, typed: Span) -> range:
        """Those that a span of `typed` holds or cuts."""
        spans = [self.typed_span(n, n + 1) for n in range(len(self.tokens))]
        held = [
            n for n, each in enumerate(spans) if each.start < typed.end and typed.start < each.end
        ]
        return range(held[0], held[-1] + 1) if held else range(0)

    def old(self, edit: Edit) -> str:
        return self.span(edit.first, edit.stop).of(self.text)

    def opens(self, place: int) -> bool:
        return not any(token.is_word for token in self.tokens[:place])

    def edited(self, edits: Iterable[Edit], first: int = 0, stop: int | None = None) -> str:
        """The tokens from `first` up to `stop`, with the edits made."""
        stop = len(self.tokens) if stop is None else stop
        return self._edited(edits, first, stop, self.text, self.span)

    def as_typed(self, edits: Iterable[Edit], first: int, stop: int) -> str:
        """The same in the writer's typography, with their line ends and odd spaces."""
        if "’" in self.typed and "'" not in self.typed:
            edits = [replace(each, text=each.text.replace("'", "’")) for each in edits]
        return self._edited(edits, first, stop, self.typed, self.typed_span)

    def _edited(
        self, edits: Iterable[Edit], first: int, stop: int, text: str, span: Callable[..., Span]
    ) -> str:
        # Each piece, and the tokens that it stands for if it keeps the spacing around them.
        pieces: list[tuple[str, range | None]] = []
        for edit in [*sorted(edits), Edit(stop, stop, "")]:
            if first < edit.first:
                pieces.append((span(first, edit.first).of(text), range(first, edit.first)))
            if edit.text:
                replaced = range(edit.first, edit.stop) if self._swaps_words(edit) else None
                pieces.append((edit.text, replaced))
            first = edit.stop
        parts = [piece for piece, _ in pieces[:1]]
        for (before, left), (piece, right) in pairwise(pieces):
            if left and right and left.stop == right.start:
                n = right.start
                parts.append(text[span(n - 1, n).end : span(n, n + 1).start])
            elif not (piece.startswith(_CLOSING) or before.endswith("(")):
                parts.append(" ")
            parts.append(piece)
        return "".join(parts)

    def _swaps_words(self, edit: Edit) -> bool:
        """If so, the spacing on both sides of it stays."""
        old = self.old(edit)
        return all(each[:1].isalnum() and each[-1].isalnum() for each in (old, edit.text))
