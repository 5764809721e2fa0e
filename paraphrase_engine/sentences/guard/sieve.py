"""Which of a sentence's drafts are shown, and in what order."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from paraphrase_engine.english.spans import plain
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.sentences.briefs import Brief, Draft
from paraphrase_engine.sentences.changes import in_spelling_of
from paraphrase_engine.sentences.guard.facts import changed_fact
from paraphrase_engine.sentences.guard.judge import Assessment, Judge
from paraphrase_engine.sentences.guard.level import Level
from paraphrase_engine.sentences.guard.pairs import Pair
from paraphrase_engine.sentences.guard.wording import wording_fault

# Chances of being usable. One good version beats three, so only the first may be doubtful.
LEAST_CHANCE, SURE_CHANCE = 0.4, 0.8
LEAST_CHANCES = (LEAST_CHANCE, SURE_CHANCE, 0.85)
# Risks of one difference: from which it is always put back, and from which it may be.
DOUBTED, WORTH_A_TRY = 0.27, 0.06
MOST_TRIES = 2


class _Judged(NamedTuple):
    draft: Draft
    pair: Pair
    assessment: Assessment

    @property
    def chance(self) -> float:
        return self.assessment.chance


class Sieve:
    def __init__(
        self,
        brief: Brief,
        judge: Judge,
        library: Library,
        shown: Iterable[str],
        wanted: Callable[[], bool],
    ) -> None:
        self._brief, self._judge, self._library, self._wanted = brief, judge, library, wanted
        self._level, self._shown, self._seen = Level(brief), list(shown), set[str]()

    def _is_worth_judging(self, text: str) -> bool:
        source = self._brief.sentence
        return not (
            wording_fault(source, text, self._shown)
            or changed_fact(source, text, self._brief.protected)
            or self._library.is_blocked(text)
            or not self._level.suits(text)
        )

    def _judged(self, draft: Draft, pair: Pair) -> _Judged | None:
        text = pair.rewrite
        if text in self._seen or not self._is_worth_judging(text) or not self._wanted():
            return None
        self._seen.add(text)
        return _Judged(replace(draft, text=text), pair, self._judge.assess(pair, draft.surprise))

    def _versions(self, draft: Draft) -> Iterator[_Judged]:
        """The draft, and then the same with the writer's words back where the judge has doubts."""
        source = self._brief.sentence
        pair = Pair(source, in_spelling_of(source, plain(draft.text).strip()))
        if not (whole := self._judged(draft, pair)):
            return
        yield whole
        doubted = [each for each, risk in whole.assessment.risks.items() if risk > DOUBTED]
        if all(map(pair.stands_alone, doubted)):
            yield from filter(None, [self._judged(draft, pair.without(doubted))])

    def _safer(self, best: _Judged) -> Iterator[_Judged]:
        """Small risks add up in a long sentence, so the greatest are put back, one at a time."""
        for _ in range(MOST_TRIES):
            risks, pair = best.assessment.risks, best.pair
            small = [
                each for each in risks if risks[each] > WORTH_A_TRY and pair.stands_alone(each)
            ]
            if best.chance >= SURE_CHANCE or not small:
                return
            safer = self._judged(best.draft, pair.without([max(small, key=risks.__getitem__)]))
            if not safer or safer.chance <= best.chance:
                return
            yield (best := safer)

    def passed(self, drafts: Iterable[Draft]) -> list[tuple[Draft, bool]]:
        """The likeliest first, each with whether it is doubtful."""
        judged = [each for draft in drafts for each in self._versions(draft)]
        judged += self._safer(max(judged, key=attrgetter("chance"))) if judged else ()
        found: list[tuple[Draft, bool]] = []
        for draft, _, assessment in sorted(judged, key=attrgetter("chance"), reverse=True):
            chance = assessment.chance
            if len(found) == len(LEAST_CHANCES) or chance < LEAST_CHANCES[len(found)]:
                break
            if not wording_fault(self._brief.sentence, draft.text, self._shown):
                self._shown.append(draft.text)
                found.append((draft, chance < SURE_CHANCE))
        return found if self._wanted() else []
