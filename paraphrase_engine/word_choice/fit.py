"""How well wordings fit a gap in a sentence, by the masked language model."""

from collections import defaultdict
from collections.abc import Iterable
from typing import cast

import torch

from paraphrase_engine.english.articles import article_for
from paraphrase_engine.phrases.signals.gap_filler import GapFiller
from paraphrase_engine.phrases.slot import Slot

MOST_TOKENS = 5
_SIDE_TOKENS = 40
_UNREAD = -30.0

Ids = tuple[int, ...]


class Fit:
    def __init__(self, model: GapFiller) -> None:
        self._bert, self._predict = model.bert, model.predict
        special = map(self._bert.tokenizer.token_to_id, ("<s>", "</s>", "<mask>"))
        self._open, self._close, self._mask = cast("Iterable[int]", special)

    def _sides(self, before: str, after: str) -> tuple[list[int], list[int]]:
        # A text's first word has no space before it, which would make it another token.
        left = self._bert.ids(before.rstrip() or "Text:")[-_SIDE_TOKENS:]
        right = self._bert.ids(after if after.strip() else ".")[:_SIDE_TOKENS]
        return [self._open, *left], [*right, self._close]

    def of(self, slot: Slot, wordings: Iterable[str]) -> dict[str, float]:
        """The log-probability of each, given a gap of its length."""
        groups: dict[tuple[str, int], dict[str, Ids]] = defaultdict(dict)
        fits = dict.fromkeys(wordings, _UNREAD)
        for wording in fits:
            opening = wording if slot.words_before else wording[:1].upper() + wording[1:]
            ids = tuple(self._bert.ids(f" {opening}"))
            # "a" would rule out every word that needs "an".
            article = article_for(wording) if slot.article else ""
            if len(ids) <= MOST_TOKENS:
                groups[article, len(ids)][wording] = ids
        for (article, _), spellings in groups.items():
            before = slot.before.removesuffix(slot.article) + article
            fits |= self._of_one_length(*self._sides(before, slot.after), spellings)
        return fits

    def _of_one_length(
        self, left: list[int], right: list[int], spellings: dict[str, Ids]
    ) -> dict[str, float]:
        """Token by token: each is predicted from the sentence and the tokens before it."""
        start, length = len(left), len(next(iter(spellings.values())))
        encoded = self._bert.encode([*left, *[self._mask] * length, *right])
        beginnings = sorted({ids[:n] for ids in spellings.values() for n in range(length)})
        states = encoded.states[-1][[start]]
        if begun := beginnings[1:]:
            seen = [*range(start), *range(start + length, start + length + len(right))]
            fillers = [[*ids, *[self._mask] * (length - len(ids))] for ids in begun]
            tried = self._bert.try_in_place(encoded, start, fillers, seen)[-1]
            rows = [n * length + len(ids) for n, ids in enumerate(begun)]
            states = torch.cat([states, tried[rows]])
        following = dict(zip(beginnings, self._predict(states).cpu(), strict=True))
        return {
            wording: sum(float(following[ids[:n]][ids[n]]) for n in range(length))
            for wording, ids in spellings.items()
        }

    def of_sentence(self, slot: Slot, wording: str) -> float:
        """How likely the gap's neighbours are, beside a wording. This one may be empty."""
        before, after = slot.before.rstrip(), slot.after
        left, right = self._sides(f"{before} {wording}".strip(), after)
        ids = [*left, *right]
        end = len(left)
        places = [n for n in (end - len(self._bert.ids(f" {wording}".rstrip())) - 1, end) if n > 0]
        masked = [[*ids[:n], self._mask, *ids[n + 1 :]] for n in places]
        states = [each[n] for each, n in zip(self._bert.encode_each(masked), places, strict=True)]
        predicted = self._predict(torch.stack(states))
        return sum(float(row[ids[n]]) for row, n in zip(predicted, places, strict=True))

    def likeliest(self, slot: Slot, limit: int) -> list[str]:
        """Single words for the gap."""
        left, right = self._sides(slot.before, slot.after)
        state = self._bert.encode([*left, self._mask, *right]).states[-1][[len(left)]]
        best = self._predict(state)[0].topk(limit).indices.tolist()
        tokens = (self._bert.tokenizer.decode([each]) for each in best)
        return [each[1:].lower() for each in tokens if each[:1] == " " and each[1:].isalpha()]
