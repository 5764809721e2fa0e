"""Leans decoding towards drafts that the guard will pass, so that fewer are wasted."""

from collections.abc import Sequence

import torch
from torch import Tensor

from paraphrase_engine.english.word_classes import ARTICLES
from paraphrase_engine.sentences.drafts.backbone import Backbone
from paraphrase_engine.sentences.guard.facts import fixed_words, unwelcome_words, verbatim_passages
from paraphrase_engine.sentences.guard.links import opening_links

# Added to log probabilities.
UNWELCOME = -3.0
MISSING_WORD = 1.5
BEGIN_PASSAGE = 1.5
CONTINUE_PASSAGE = 6.0


class Steering:
    def __init__(self, sentence: str, protected: Sequence[str], backbone: Backbone) -> None:
        self.backbone = backbone
        self.fixed = fixed_words(sentence, protected)
        self.passages = verbatim_passages(sentence, protected)
        self.needed = [
            {spelling[0] for spelling in self._spellings(word)}
            for word in self.fixed - ARTICLES
            if word.isalpha()
        ]
        self.unwelcome = [
            spelling[0]
            for word in unwelcome_words(sentence)
            for spelling in self._spellings(word)
            if len(spelling) == 1
        ]
        # A question that starts any other way tends to become its own answer.
        openings = opening_links(sentence) or sentence.split()[: sentence.endswith("?")]
        self.openings = [backbone.tokens(words.capitalize())[0] for words in openings]

    def _spellings(self, word: str) -> list[list[int]]:
        return list(map(self.backbone.tokens, (f" {word}", f" {word.title()}", word.title())))

    def may_vary(self, token: int) -> bool:
        """Only where an ordinary word begins: a penalty inside one would misspell it."""
        text = self.backbone.text([token])
        word = text.removeprefix(" ")
        return word != text and word.isalpha() and word.islower() and word not in self.fixed

    def leanings(self, row: list[int], tokens: Tensor) -> Tensor:
        """What to add to the score of each of `tokens`, as the next one of a row."""
        missing = [token for word in self.needed if word.isdisjoint(row) for token in word]
        found = MISSING_WORD * torch.isin(tokens, tokens.new_tensor(missing))
        found += UNWELCOME * torch.isin(tokens, tokens.new_tensor(self.unwelcome))
        if self.openings and not row:
            found += UNWELCOME * torch.isin(tokens, tokens.new_tensor(self.openings), invert=True)
        written = f" {self.backbone.text(row)}"
        for passage in (f" {each}" for each in self.passages if each not in written):
            done = max(n for n in range(len(passage)) if written.endswith(passage[:n]))
            following = self.backbone.tokens(passage[done:])[0]
            found[tokens == following] = CONTINUE_PASSAGE if done > 1 else BEGIN_PASSAGE
        return found
