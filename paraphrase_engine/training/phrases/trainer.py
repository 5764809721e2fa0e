"""Trains the `context` method: the rankers from what people named, then the judge from verdicts."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, starmap

from wordfreq import top_n_list

from paraphrase_engine.english.inflection import base_form
from paraphrase_engine.errors import InputError
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.phrases.candidates.gatherer import Gatherer
from paraphrase_engine.phrases.candidates.pool import Candidate
from paraphrase_engine.phrases.candidates.screen import Screen
from paraphrase_engine.phrases.judge.ranker import Ranker
from paraphrase_engine.phrases.judge.weights import Weights
from paraphrase_engine.phrases.models import Models
from paraphrase_engine.phrases.signals.context import read_in_sentence, shortlist
from paraphrase_engine.phrases.signals.habits import Habits
from paraphrase_engine.phrases.signals.names import FAVOURED, LIBRARY, SHORTLIST, Found
from paraphrase_engine.progress import Progress
from paraphrase_engine.training.phrases.fit import Ranking, Recipe, fit, fit_habits
from paraphrase_engine.training.phrases.judge import Example, fit_judge
from paraphrase_engine.training.phrases.lessons import FOLDS, Lesson, widened
from paraphrase_engine.training.phrases.negatives import spoilt
from paraphrase_engine.training.phrases.verdicts import Verdicts

Worked = list[tuple[Lesson, list[Candidate]]]
_ROUGH = Recipe(networks=1, epochs=3)
_LONG_LISTS = Recipe(networks=2, epochs=6)
_SHORT_LISTS = Recipe(epochs=14, batch=32)
_FEWEST_LESSONS = 20


@dataclass(frozen=True)
class Sizes:
    """How many lessons of each kind the models read. The habits learn from all that are listed."""

    words: int | None = None
    edits: int = 900
    widened: int = 170
    bare_words: int = 100
    bare_phrases: int = 50


def ranking(lesson: Lesson, candidates: Sequence[Candidate]) -> Ranking:
    gold = lesson.gold
    votes = [
        gold.get(each.phrase) or gold.get(f"{each.phrase} {each.tail}", 0) for each in candidates
    ]
    rows = [each.signals for each in candidates]
    judged = [n for n, row in enumerate(rows) if Found.SWAPS in row or not lesson.only_swaps]
    return Ranking(rows, votes, lesson.listed, judged)


def _rankings(worked: Worked) -> list[Ranking]:
    """Those that teach something."""
    return [each for each in starmap(ranking, worked) if each.listed or any(each.votes)]


class Trainer:
    def __init__(
        self,
        library: Library,
        models: Models,
        listed: Sequence[Lesson],
        edits: Sequence[Lesson],
        sizes: Sizes,
        progress: Progress,
    ) -> None:
        self.library, self.models, self.sizes, self.progress = library, models, sizes, progress
        self.listed, edits = _shuffled(listed), _shuffled(edits)
        words = [each for each in self.listed if len(each.slot.words) == 1]
        if len(words) < _FEWEST_LESSONS or len({each.fold for each in words}) < 2:
            raise InputError(
                f"Training needs {_FEWEST_LESSONS} words with answers, in several sentences."
            )
        phrases = [each for each in self.listed if len(each.slot.words) > 1]
        fair = [each for each in edits if any(map(Screen(library, each.slot).passes, each.gold))]
        self.words = words[: sizes.words] + _bare(words[: sizes.bare_words])
        self.phrases = phrases + _bare(phrases[: sizes.bare_phrases]) + fair[: sizes.edits]
        wide = list(islice(widened(self.listed), sizes.widened))
        self.phrases += wide + _bare(wide[: sizes.bare_phrases // 2])

    def train(self, verdicts: Sequence[Verdicts], rankers: Weights | None = None) -> Weights:
        """With `rankers`, only the judge is fitted anew."""
        habits, self.held_out_habits = self._habits()
        if rankers:
            habits, library, first = rankers.habits, rankers.library, rankers.shortlist
            favoured = rankers.judge.favoured
        else:
            library = self._library_ranker()
            words = self._gather("Gathering: words", self.words, self.models, None)
            first = self._shortlist_ranker(words, verdicts, habits)
            favoured = self._favoured(first, words)
        examples = list(self._examples(verdicts, first, habits))
        if len({each.usable for each in examples}) < 2:
            raise InputError("With this library, too few of the labelled wordings are found.")
        self.progress("Fitting the judge", 0)
        return Weights(habits, library, first, fit_judge(examples, favoured)[0])

    def _favoured(self, first: Ranker, words: Worked) -> Ranker:
        read = []
        for done, (lesson, found) in enumerate(words):
            self.progress("Reading the shortlists", done / len(words))
            best = shortlist(first.ranked(found), lesson.slot)
            read_in_sentence(self.models, lesson.slot, best)
            read.append((lesson, [replace(each, states={}) for each in best]))
        return self._fit(_rankings(read), FAVOURED, _SHORT_LISTS)

    def _examples(
        self, verdicts: Sequence[Verdicts], ranker: Ranker, habits: Habits
    ) -> Iterator[Example]:
        for each, found in self._labelled("Reading labelled sentences", verdicts, ranker, habits):
            best = shortlist(ranker.ranked(found), each.slot)
            negatives = spoilt(each.slot, best)
            read_in_sentence(self.models, each.slot, best + negatives)
            for candidate in best:
                if (usable := each.on_candidate(candidate)) is not None:
                    yield Example(each.text, each.span, candidate, usable)
            yield from (
                Example(each.text, each.span, c, usable=False, spoilt=True) for c in negatives
            )

    def _labelled(
        self, stage: str, verdicts: Sequence[Verdicts], ranker: Ranker, habits: Habits
    ) -> Iterator[tuple[Verdicts, list[Candidate]]]:
        folds = {each.sentence: each.fold for each in self.listed}
        for done, each in enumerate(verdicts):
            self.progress(stage, done / len(verdicts))
            unseen = self.held_out_habits[folds[each.text]] if each.text in folds else habits
            yield each, Gatherer(self.library, ranker, self.models, unseen).gather(each.slot)

    def _habits(self) -> tuple[Habits, list[Habits]]:
        """Also one that has not seen each fold: on its own lessons, a habit is never wrong."""
        self.progress("Learning habits", 0)
        pairs = [
            (each.fold, (base_form(each.slot.key), base_form(answer)))
            for each in self.listed
            for answer in each.gold
            if answer and base_form(answer) != base_form(each.slot.key)
        ]
        common = map(base_form, top_n_list("en", 10_000))
        phrases = sorted({*common, *(phrase for _, pair in pairs for phrase in pair)})
        vectors = dict(zip(phrases, self.models.gap_filler.vectors(phrases), strict=True))
        *held_out, whole = (
            fit_habits([pair for fold, pair in pairs if fold != left_out], vectors)
            for left_out in range(FOLDS + 1)
        )
        return whole, held_out

    def _library_ranker(self) -> Ranker:
        """Words come first, because their ranker picks the swaps within phrases."""
        words = _rankings(self._gather("Ranking by the library: words", self.words, None, None))
        for_swaps = self._fit(words, LIBRARY, _ROUGH)
        phrases = self._gather("Ranking by the library: phrases", self.phrases, None, for_swaps)
        return self._fit(words + _rankings(phrases), LIBRARY, _LONG_LISTS)

    def _shortlist_ranker(
        self, words: Worked, verdicts: Sequence[Verdicts], habits: Habits
    ) -> Ranker:
        """Nobody listed wordings for phrases, so there it learns which were found usable."""
        rankings = _rankings(words)
        for_swaps = self._fit(rankings, SHORTLIST, _ROUGH)
        phrases = [each for each in verdicts if len(each.slot.words) > 1]
        for each, found in self._labelled("Gathering: phrases", phrases, for_swaps, habits):
            votes = [bool(each.on_candidate(candidate)) for candidate in found]
            rows = [candidate.signals for candidate in found]
            rankings.append(Ranking(rows, votes, listed=True, judged=list(range(len(rows)))))
        return self._fit(rankings, SHORTLIST, _LONG_LISTS)

    def _gather(
        self, stage: str, lessons: list[Lesson], models: Models | None, ranker: Ranker | None
    ) -> Worked:
        found = []
        for done, lesson in enumerate(lessons):
            self.progress(stage, done / len(lessons))
            gatherer = Gatherer(self.library, ranker, models, self.held_out_habits[lesson.fold])
            found.append((lesson, gatherer.gather(lesson.slot)))
        return found

    def _fit(self, rankings: list[Ranking], inputs: frozenset[str], recipe: Recipe) -> Ranker:
        self.progress("Fitting", 0)
        return fit(rankings, inputs, recipe)


def _shuffled(lessons: Sequence[Lesson]) -> list[Lesson]:
    shuffled = list(lessons)
    random.Random(0).shuffle(shuffled)
    return shuffled


def _bare(lessons: list[Lesson]) -> list[Lesson]:
    return [each.without_sentence() for each in lessons]
