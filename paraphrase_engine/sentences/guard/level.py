"""Which words are too hard for a sentence's writer."""

from paraphrase_engine.english.inflection import lemmas
from paraphrase_engine.english.levels import difficulty
from paraphrase_engine.english.spans import phrase_key
from paraphrase_engine.english.vocabulary import in_dictionary
from paraphrase_engine.sentences.briefs import Brief, Style

# On the scale from 1 (A1) to 6 (C2): how hard a new word may always be, and by how much it may be
# harder than the writer's own hardest.
_ALLOWED = {Style.SIMPLER: (2.0, -1.0), Style.SAME: (2.9, 0.0), Style.ACADEMIC: (3.6, 0.5)}
_EASY, _HARDEST = 1.3, 4.0


def _effort(text: str) -> float:
    return sum(difficulty(word) ** 2 for word in phrase_key(text).split())


class Level:
    def __init__(self, brief: Brief) -> None:
        self._brief, self._own = brief, set(phrase_key(brief.sentence).split())
        always, margin = _ALLOWED[brief.style]
        hardest = max(map(difficulty, filter(in_dictionary, self._own)), default=0)
        self._most = min(max(always, hardest + margin), _HARDEST)

    def wants_another(self, word: str) -> bool:
        return self._brief.style != Style.SIMPLER or difficulty(word) > _EASY

    def _is_too_hard(self, word: str) -> bool:
        return difficulty(word) > self._most and in_dictionary(word)

    def refuses(self, word: str) -> bool:
        is_new = bool(word) and word not in self._own
        return is_new and self._is_too_hard(word) and all(map(self._is_too_hard, lemmas(word)))

    def suits(self, rewrite: str) -> bool:
        if self._brief.style == Style.SIMPLER and _effort(rewrite) >= _effort(self._brief.sentence):
            return False
        return not any(map(self.refuses, phrase_key(rewrite).split()))
