"""What a redraft says of any edit of its sentence, whether or not the backbone made it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

from tokenizers import Tokenizer

from paraphrase_engine.corrections.alignment import edits_between
from paraphrase_engine.corrections.edits import Edit, Source
from paraphrase_engine.corrections.redrafter import Redraft
from paraphrase_engine.english.spans import TOKEN, plain

UNHEARD_OF = -12.0


@dataclass(frozen=True)
class Opinion(ABC):
    source: Source

    @property
    @abstractmethod
    def text(self) -> str:
        """The sentence as the model wrote it again."""

    @abstractmethod
    def likelihoods(self, edit: Edit) -> tuple[float, float, float]:
        """Log-probabilities where the edit and a copy part ways: of the one, of the other, and
        of what the model went on to write, for as long as the edit is and one token more."""

    @cached_property
    def edits(self) -> list[Edit]:
        return edits_between(self.source, plain(self.text))

    def _ways(self, edit: Edit) -> list[str]:
        """What the model wrote before the edit's place, then the source: edited, and copied."""
        earlier = (each for each in self.edits if each.stop <= edit.first and each != edit)
        count = edit.first + sum(len(each.new) - (each.stop - each.first) for each in earlier)
        ends = [0, *(token.end() for token in TOKEN.finditer(self.text))]
        before = self.text[: ends[min(count, len(ends) - 1)]]
        return [_after(before, self.source.edited(made, edit.first)) for made in ([edit], [])]


@dataclass(frozen=True)
class BackboneOpinion(Opinion):
    redraft: Redraft
    tokenizer: Tokenizer

    @cached_property
    def text(self) -> str:
        return self.tokenizer.decode(self.redraft.tokens[:-1], skip_special_tokens=False)

    def _tokens(self, text: str) -> list[int]:
        return self.tokenizer.encode(text, add_special_tokens=False).ids

    def likelihoods(self, edit: Edit) -> tuple[float, float, float]:
        written, choices = self.redraft.tokens, self.redraft.choices
        edited, copied = ([*self._tokens(way), written[-1]] for way in self._ways(edit))
        ways = enumerate(zip(edited, copied, written, strict=False))
        fork = next((n for n, (a, b, c) in ways if not a == b == c), None)
        if fork is None:
            return UNHEARD_OF, 0, 0
        following = range(fork + 1, min(len(written), fork + 1 + len(self._tokens(edit.text))))
        return (
            max(choices[fork].get(edited[fork], UNHEARD_OF), UNHEARD_OF),
            max(choices[fork].get(copied[fork], UNHEARD_OF), UNHEARD_OF),
            sum(choices[n][written[n]] for n in following),
        )


def _after(before: str, rest: str) -> str:
    return f"{before} {rest}" if before and rest[:1].isalnum() else before + rest
