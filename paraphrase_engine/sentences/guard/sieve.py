"""Which of a sentence's drafts are shown, and in what order."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from paraphrase_engine.english.spans import plain
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.sentences.briefs import Brief, Draft
from paraphrase_engine.sentences.changes import in_spelling_of
from paraphrase_engine.sentences.guard.facts import changed_fact
from paraphrase_engine.sentences.guard.judge import Judge
from paraphrase_engine.sentences.guard.level import Level
from paraphrase_engine.sentences.guard.pairs import Pair
from paraphrase_engine.sentences.guard.wording import wording_fault

# Chances of being usable. One good version beats three, so only the first may be doubtful.
LEAST_CHANCE, SURE_CHANCE = 0.55, 0.8
LEAST_CHANCES = (LEAST_CHANCE, SURE_CHANCE, 0.85)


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

    def _judged(self, draft: Draft) -> Iterator[tuple[float, Draft]]:
        """The draft, and then the same with the writer's words back where the judge has doubts."""
        source = self._brief.sentence
        pair = Pair(source, in_spelling_of(source, plain(draft.text).strip()))
        for _ in range(2):
            text = pair.rewrite
            if text in self._seen or not self._is_worth_judging(text) or not self._wanted():
                return
            self._seen.add(text)
            assessment = self._judge.assess(pair)
            yield assessment.chance, replace(draft, text=text)
            if not all(map(pair.stands_alone, assessment.doubted)):
                return
            pair = pair.without(assessment.doubted)

    def passed(self, drafts: Iterable[Draft]) -> list[tuple[Draft, bool]]:
        """The likeliest first, each with whether it is doubtful."""
        judged = [each for draft in drafts for each in self._judged(draft)]
        found: list[tuple[Draft, bool]] = []
        for chance, draft in sorted(judged, key=lambda each: -each[0]):
            if len(found) == len(LEAST_CHANCES) or chance < LEAST_CHANCES[len(found)]:
                break
            if not wording_fault(self._brief.sentence, draft.text, self._shown):
                self._shown.append(draft.text)
                found.append((draft, chance < SURE_CHANCE))
        return found if self._wanted() else []
