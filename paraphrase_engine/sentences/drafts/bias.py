"""Leans decoding towards drafts that the guard will pass, so that fewer are wasted."""

from functools import cache

import torch
from torch import Tensor

from paraphrase_engine.english.analysis import analyse
from paraphrase_engine.english.word_classes import ARTICLES, is_content
from paraphrase_engine.sentences.briefs import Brief
from paraphrase_engine.sentences.drafts.backbone import Backbone
from paraphrase_engine.sentences.guard.facts import fixed_words, verbatim_passages
from paraphrase_engine.sentences.guard.level import Level

# Added to log probabilities.
TOO_HARD = -3.0
OTHER_OPENING = -3.0
MISSING_WORD = 1.5
BEGIN_PASSAGE = 1.5
CONTINUE_PASSAGE = 6.0
# How many of the likeliest tokens have their level looked up.
RIVALS = 8


class Steering:
    def __init__(self, brief: Brief, backbone: Backbone) -> None:
        self.backbone, self.level, sentence = backbone, Level(brief), brief.sentence
        self.fixed = fixed_words(sentence, brief.protected)
        self.passages = verbatim_passages(sentence, brief.protected)
        self.needed = [
            {backbone.tokens(form)[0] for form in (f" {word}", f" {word.title()}", word.title())}
            for word in self.fixed - ARTICLES
            if word.isalpha()
        ]
        self.fixed |= {word.key for word in analyse(sentence).words if word.tag == "RB"}
        # A question that starts any other way tends to become its own answer.
        self.opening = backbone.tokens(sentence.capitalize())[: sentence.endswith("?")]
        self._word = cache(self._word_begun_by)

    def _word_begun_by(self, token: int) -> str:
        text = self.backbone.text([token])
        word = text.removeprefix(" ")
        return word if word != text and word.isalpha() and word.islower() else ""

    def may_vary(self, token: int) -> bool:
        """Only where a content word begins. A penalty inside one would misspell it, and to push
        out a small word or an adverb ("most", "before", "often") changes the meaning.
        """
        word = self._word(token)
        is_free = bool(word) and is_content(word) and word not in self.fixed
        return is_free and self.level.wants_another(word)

    def leanings(self, row: list[int], tokens: Tensor, scores: Tensor) -> Tensor:
        """What to add to the `scores` of `tokens`, as the next one of a row."""
        missing = [token for word in self.needed if word.isdisjoint(row) for token in word]
        found = MISSING_WORD * torch.isin(tokens, tokens.new_tensor(missing))
        for place in scores.topk(min(RIVALS, len(scores))).indices.tolist():
            found[place] += TOO_HARD * self.level.refuses(self._word(int(tokens[place])))
        if self.opening and not row:
            found += OTHER_OPENING * (tokens != self.opening[0])
        written = f" {self.backbone.text(row)}"
        for passage in (f" {each}" for each in self.passages if each not in written):
            done = max(n for n in range(len(passage)) if written.endswith(passage[:n]))
            following = self.backbone.tokens(passage[done:])[0]
            found[tokens == following] = CONTINUE_PASSAGE if done > 1 else BEGIN_PASSAGE
        return found
