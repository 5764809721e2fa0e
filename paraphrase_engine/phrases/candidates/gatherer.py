"""Finding a slot's candidates, with the signals that are cheap enough for all of them."""

from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from paraphrase_engine.english.inflection import base_form, inflect_like, parses
from paraphrase_engine.english.spans import phrase_key
from paraphrase_engine.english.vocabulary import frequency
from paraphrase_engine.english.word_classes import FUNCTION_WORDS
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.phrases.candidates.parts import (
    Swap,
    inner_phrases,
    parts_of,
    split_verb,
    swapped,
    with_object,
)
from paraphrase_engine.phrases.candidates.pool import (
    Candidate,
    Pool,
    from_library,
    look_up,
    strength,
)
from paraphrase_engine.phrases.candidates.screen import Screen
from paraphrase_engine.phrases.candidates.thesaurus import add_wordings
from paraphrase_engine.phrases.judge.ranker import Ranker
from paraphrase_engine.phrases.signals.features import Describer, likely_forms
from paraphrase_engine.phrases.signals.habits import Habits
from paraphrase_engine.phrases.signals.names import (
    OF_A_PART,
    Embedded,
    Found,
    Listed,
    Proposed,
    of_part,
)
from paraphrase_engine.phrases.slot import Slot

if TYPE_CHECKING:
    from paraphrase_engine.phrases.models import Models

_FILLERS = 40
_SWAPS_PER_PART = 8
_PART_REACH = 6
# Log-probabilities are counted up from these floors, so that no evidence is 0.
_FLOOR, _FLOOR_OVER_SELECTION, _SWAP_FLOOR = -18, -25, -8

Fillers = dict[str, float]


class Gatherer:
    """`ranker` picks the swaps for a phrase's parts; without it there are none."""

    def __init__(
        self, library: Library, ranker: Ranker | None, models: "Models | None", habits: Habits
    ) -> None:
        self.library, self.ranker, self.models, self.habits = library, ranker, models, habits

    def gather(self, slot: Slot, *, is_part: bool = False) -> list[Candidate]:
        pool = from_library(self.library, slot)
        gap, over = self.models.gap_filler.fillers(slot) if self.models else ({}, {})
        forms = likely_forms(self.library, slot, gap)
        _add_fillers(pool, gap, over, forms)
        if len(slot.words) > 1 and not is_part:
            self._add_split_verb(pool, slot)
            self._add_inner_phrases(pool, slot)
            self._add_swaps(pool, slot)
        # Without the judge, nothing could choose among a word's senses.
        if self.models:
            add_wordings(pool, slot, forms)
        screen, describer = Screen(self.library, slot), Describer(self.library, slot, forms)
        candidates = [
            Candidate(
                phrase, pool.tails.get(phrase, slot.tail), signals | describer.describe(phrase)
            )
            for phrase, signals in pool.signals.items()
            if (Listed.SHARE in signals and screen.keeps_the_names(phrase))
            or screen.passes(phrase, vouched=Proposed.FILLER in signals and slot.cased("a") == "a")
        ]
        if self.models and candidates:
            self._add_model_signals(self.models, slot, candidates, gap, over)
        return candidates

    def _add_swaps(self, pool: Pool, slot: Slot) -> None:
        """Keep the phrase but for one part: "play a key role" for "play an important role"."""
        if self.ranker is None:
            return
        for span in parts_of(self.library, slot):
            part = slot.part(span).within(_PART_REACH)
            found = [each for each in self.gather(part, is_part=True) if each.tail == part.tail]
            for place, each in enumerate(self.ranker.ranked(found)):
                phrase = swapped(slot, [Swap(span, each.phrase)])
                # One that was also found whole is worth its signals, however low the part ranks.
                is_attested = phrase in pool.signals or Listed.SHARE in each.signals
                if place < _SWAPS_PER_PART or is_attested:
                    pool.note(phrase, Found.SWAPS, 1)
                    pool.note(phrase, Found.SWAP_ODDS, _above(_SWAP_FLOOR, each.log_odds))
                    for signal in filter(each.signals.__contains__, OF_A_PART):
                        pool.note(phrase, of_part(signal), each.signals[signal])

    def _add_inner_phrases(self, pool: Pool, slot: Slot) -> None:
        """A selection often takes in small words beside a known phrase: "is | in charge of"."""
        for span in () if slot.has_punctuation else inner_phrases(slot):
            entries = self.library.paraphrases(phrase_key(span.of(slot.phrase)))
            for phrase, weight in islice(entries.items(), _SWAPS_PER_PART):
                pool.note(swapped(slot, [Swap(span, phrase)]), Found.INNER_TABLE, strength(weight))

    def _add_split_verb(self, pool: Pool, slot: Slot) -> None:
        if split := split_verb(self.library, slot.key):
            verb, its_object = split
            for phrase, signals in look_up(self.library, verb).signals.items():
                for signal, value in signals.items():
                    pool.note(with_object(phrase, its_object), signal, value)

    def _add_model_signals(
        self, models: "Models", slot: Slot, candidates: list[Candidate], gap: Fillers, over: Fillers
    ) -> None:
        vectors_of = models.gap_filler.vectors
        phrases = [slot.key, *(each.phrase for each in candidates)]
        vectors, bases = vectors_of(phrases), vectors_of([base_form(each) for each in phrases])
        # The mean of the best fillers stands for the sense that the sentence calls for.
        sense = vectors_of([*islice(gap, 12)]).mean(0)
        likeness = (vectors[1:] @ np.stack([vectors[0], sense / np.linalg.norm(sense)], 1)).tolist()
        habits = self.habits.signals(bases[0], bases[1:])
        best = max(score for word, score in gap.items() if word != slot.key)
        for candidate, (embedding, like), habit in zip(candidates, likeness, habits, strict=True):
            head = _head_word(candidate.phrase, slot.words)
            in_gap, over_selection = (
                (Proposed.IN_GAP, Proposed.OVER_SELECTION)
                if head == candidate.phrase
                else (Proposed.HEAD_IN_GAP, Proposed.HEAD_OVER_SELECTION)
            )
            first, *others = candidate.phrase.split()
            if others:
                # These tell "was able to" from "were able to".
                candidate.signals |= {
                    Proposed.FIRST_IN_GAP: _above(_FLOOR, gap.get(first)),
                    Proposed.FIRST_OVER_SELECTION: _above(_FLOOR_OVER_SELECTION, over.get(first)),
                }
            candidate.signals |= habit | {
                in_gap: _above(_FLOOR, gap.get(head)),
                over_selection: _above(_FLOOR_OVER_SELECTION, over.get(head)),
                Embedded.BEST_IN_GAP: best,
                Embedded.ONE_TOKEN: models.gap_filler.knows(candidate.phrase),
                Embedded.EMBEDDING: embedding,
                Embedded.LIKE_FILLERS: like,
            }


def _above(floor: float, score: float | None) -> float:
    return 0 if score is None else max(0, score - floor)


def _head_word(phrase: str, but_for: list[str]) -> str:
    words = [word for word in phrase.split() if word not in but_for] or phrase.split()
    return min(words, key=lambda word: (word in FUNCTION_WORDS, frequency(word)))


def _add_fillers(pool: Pool, gap: Fillers, over: Fillers, forms: dict[str, float]) -> None:
    likely = [tag for tag, chance in forms.items() if chance > 0.2]
    for word, score in [*islice(gap.items(), _FILLERS), *islice(over.items(), _FILLERS // 2)]:
        pool.note(word, Proposed.FILLER, 1)
        if not any(parse.tag in likely for parse in parses(word)):
            for phrase in (form for tag in likely for form in inflect_like(word, tag)):
                pool.note(phrase, Proposed.OTHER_FORM_IN_GAP, _above(_FLOOR, score))
