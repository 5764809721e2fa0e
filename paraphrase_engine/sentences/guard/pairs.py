"""A sentence beside a rewrite of it, and the places where they differ."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from typing import NamedTuple

from paraphrase_engine.english.numerals import amounts
from paraphrase_engine.english.spans import TOKEN, Span
from paraphrase_engine.english.word_classes import is_content

MOST_PUT_BACK = 2


class Difference(NamedTuple):
    """Tokens of the source, and those of the rewrite that stand for them. Either may be empty."""

    old: range
    new: range


def token_spans(text: str) -> list[Span]:
    return [Span(*match.span()) for match in TOKEN.finditer(text)]


def _keys(text: str) -> list[str]:
    return [token.lower() for token in TOKEN.findall(text)]


def _ends(text: str) -> list[int]:
    """Where each token starts, with the space before it, and where the last one ends."""
    return [0, *(span.end for span in token_spans(text))]


@dataclass(frozen=True)
class Pair:
    """Both are in plain typography."""

    source: str
    rewrite: str

    @cached_property
    def keys(self) -> tuple[list[str], list[str]]:
        return _keys(self.source), _keys(self.rewrite)

    @cached_property
    def differences(self) -> list[Difference]:
        steps = SequenceMatcher(None, *self.keys, autojunk=False).get_opcodes()
        return [Difference(range(a, b), range(c, d)) for tag, a, b, c, d in steps if tag != "equal"]

    def stands_alone(self, difference: Difference) -> bool:
        """Whether it is a word or two that can be put back without touching the rest.

        Not if they have only moved, since they would then be there twice.
        """
        old, new = self.keys
        dropped, added = [old[n] for n in difference.old], [new[n] for n in difference.new]
        moved = [word for word in dropped if word in new] + [word for word in added if word in old]
        is_small = len(dropped) <= MOST_PUT_BACK and len(added) <= MOST_PUT_BACK
        opens = difference.new.start == 0 and not (dropped and added)
        return is_small and not opens and not any(map(is_content, moved))

    def respells_a_number(self, difference: Difference) -> bool:
        """As from "twenty-five" to "25"."""
        old, new = ([keys[n] for n in at] for keys, at in zip(self.keys, difference, strict=True))
        are_numbers = all(map(amounts, old + new))
        return are_numbers and amounts(" ".join(old)) == amounts(" ".join(new))

    def without(self, differences: Iterable[Difference]) -> "Pair":
        """With the writer's own words in those places again."""
        text, old, new = self.rewrite, _ends(self.source), _ends(self.rewrite)
        for was, now in sorted(differences, key=lambda each: -each.new.start):
            own = self.source[old[was.start] : old[was.stop]]
            text = text[: new[now.start]] + own + text[new[now.stop] :]
        return Pair(self.source, text)
