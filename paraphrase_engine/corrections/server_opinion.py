"""A model server's redrafts, read into the signals that the gate learnt from the backbone's."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import dropwhile

from paraphrase_engine.corrections.edits import Edit, Source
from paraphrase_engine.corrections.opinion import UNHEARD_OF, Opinion
from paraphrase_engine.corrections.redrafter import RIVALS, chat
from paraphrase_engine.english.spans import plain
from paraphrase_engine.inference.chat_server import Answer, ChatServer, Piece, Question

# How far below the last reported rival a token is taken to be, if it is not among them.
_UNLISTED = 1.0


def _ascii(text: str) -> str:
    return plain(text).encode("ascii", "ignore").decode()


def _in_ascii(piece: Piece) -> Piece:
    least_likely_first = sorted(piece.choices.items(), key=lambda choice: choice[1])
    return Piece(_ascii(piece.text), {_ascii(text): its for text, its in least_likely_first})


def _next_token(piece: Piece, text: str) -> str | None:
    """The choice with which `text` would begin. Tokenizers take the longest, nearly always."""
    return max(
        (each for each in piece.choices if each and text.startswith(each)), key=len, default=None
    )


@dataclass(frozen=True)
class ServerOpinion(Opinion):
    """The server's tokenizer is unknown, so tokens are compared as text."""

    answer: Answer

    @property
    def text(self) -> str:
        return self.answer.text

    def likelihoods(self, edit: Edit) -> tuple[float, float, float]:
        # A character may come as several tokens without text, so only ASCII is compared.
        edited, copied = (_ascii(way).lstrip() for way in self._ways(edit))
        pieces = [*dropwhile(lambda p: not p.text.strip(), map(_in_ascii, self.answer.pieces))]
        for fork, piece in enumerate(pieces):
            ways = [_next_token(piece, text) for text in (edited, copied)]
            if ways == [piece.text] * 2 or not piece.text:
                edited, copied = (text.removeprefix(piece.text) for text in (edited, copied))
                continue
            unlisted = min(piece.choices.values()) - _UNLISTED
            one, other = (max(piece.choices[w] if w else unlisted, UNHEARD_OF) for w in ways)
            following = pieces[fork + 1 : fork + 1 + len(edit.new)]
            return one, other, sum(each.choices[each.text] for each in following)
        return UNHEARD_OF, 0, 0


def server_opinions(
    server: ChatServer, sources: Sequence[Source], wanted: Callable[[], bool]
) -> Iterator[tuple[int, Opinion]]:
    """Of those sentences that the server answers."""
    questions = [Question(chat(s.text), len(s.text) // 2 + 20, rivals=RIVALS) for s in sources]
    for number, answer in enumerate(server.ask(questions, wanted)):
        if answer:
            yield number, ServerOpinion(sources[number], answer)
