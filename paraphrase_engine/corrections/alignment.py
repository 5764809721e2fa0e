"""Takes a redraft apart into the smallest edits that make sense alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain

from paraphrase_engine.corrections.candidates import FAMILIES, GRAMMAR_WORDS
from paraphrase_engine.corrections.edits import Edit, Source
from paraphrase_engine.corrections.forms import are_derived, are_inflections
from paraphrase_engine.corrections.spelling import in_full, is_word, look_alike
from paraphrase_engine.english.spans import TOKEN
from paraphrase_engine.english.word_classes import AUXILIARIES, MODALS, PREPOSITIONS, word_set

# These change with the form of the next word: "is go" to "goes", "this things" to "these things".
_BOUND_TO_A_FORM = (
    AUXILIARIES | MODALS | word_set("to more most a an this that these those much many each every")
)
_LONGEST_GROUP = 5
_UNRELATED = 1.7
# The alignment keeps this close to the diagonal, and so takes time in proportion to the length.
_BAND = 6


@dataclass(frozen=True)
class _Link:
    """Some tokens of the source, and those of the redraft that stand for them."""

    old: range
    new: range
    # Where the two are one word in another spelling or form, or small words of one family.
    # Several such that depend on each other are "joint".
    relation: str = ""

    def through(self, last: "_Link") -> "_Link":
        old, new = range(self.old.start, last.old.stop), range(self.new.start, last.new.stop)
        return _Link(old, new)


def _relation(old: str, new: str) -> tuple[str, float]:
    if old == new:
        return "same", 0
    old, new = old.lower(), new.lower()
    if old.replace("'", "") == new.replace("'", ""):
        return "spelling", 0.2
    if old[0].isalnum() != new[0].isalnum():
        return "", 3
    if are_inflections(old, new) or (is_word(old) and are_derived(old, new)):
        return "form", 0.6
    if any({old, new} <= family for family in (*FAMILIES, PREPOSITIONS)):
        return "family", 1
    if look_alike(old, new):
        return "spelling", 1.1 if is_word(old) else 0.6
    return "", _UNRELATED


def _links(old: Sequence[str], new: Sequence[str]) -> list[_Link]:
    """The cheapest alignment."""
    relation = cache(_relation)
    slack = _BAND + abs(len(old) - len(new))
    best: dict[tuple[int, int], tuple[float, _Link]] = {(0, 0): (0, _Link(range(0), range(0)))}
    for i in range(len(old) + 1):
        for j in range(max(not i, i - slack), min(len(new), i + slack) + 1):
            steps = [(1, 0, "", 1.0), (0, 1, "", 1.0)]
            if i and j:
                steps.append((1, 1, *relation(old[i - 1], new[j - 1])))
            for a, b in ((1, 2), (2, 1), (3, 1), (1, 3)):
                is_alike = a <= i and b <= j and old[i - a][0].lower() == new[j - b][0].lower()
                if is_alike and _same_letters(old[i - a : i], new[j - b : j]):
                    steps.append((a, b, "spelling", 0.4))
            cost, a, b, name = min(
                (best[i - a, j - b][0] + price, a, b, name)
                for a, b, name, price in steps
                if (i - a, j - b) in best
            )
            best[i, j] = cost, _Link(range(i - a, i), range(j - b, j), name)
    links, end = [], (len(old), len(new))
    while end != (0, 0):
        links.append(best[end][1])
        end = links[-1].old.start, links[-1].new.start
    return links[::-1]


def _same_letters(old: Sequence[str], new: Sequence[str]) -> bool:
    """As "may be" and "maybe" have, or "do not" and "don't" once that is written in full."""
    if not all(token[0].isalpha() for token in (*old, *new)):
        return False
    one, other = (in_full(" ".join(each).lower()).replace("-", "") for each in (old, new))
    return one.replace(" ", "") == other.replace(" ", "")


@dataclass(frozen=True)
class _Alignment:
    old: Sequence[str]
    new: Sequence[str]

    def _words(self, link: _Link) -> tuple[list[str], list[str]]:
        return [self.old[n].lower() for n in link.old], [self.new[n].lower() for n in link.new]

    def _is_apart(self, link: _Link) -> bool:
        old, new = self._words(link)
        return link.relation in ("same", "spelling") or old + new == [","]

    def _rewords(self, link: _Link) -> bool:
        old, new = self._words(link)
        is_small = not (old and new) and set(old + new) <= GRAMMAR_WORDS
        return not (link.relation or is_small or self._is_apart(link))

    def _belong_together(self, links: Sequence[_Link]) -> bool:
        first, last = links[0], links[-1]
        if "same" in (first.relation, last.relation):
            return False
        before, after = self._words(first.through(last))
        if before != after and sorted(before) == sorted(after):
            return True
        if not any(map(self._is_apart, links)) and any(map(self._rewords, links)):
            return True  # Half of another wording is no wording at all.
        if not first.through(last).old:
            return True  # They fill one gap.
        if len(links) > 2:
            return False
        leading, (old, new) = {*chain(*self._words(first))}, self._words(last)
        if leading == {"a", "an"}:  # They follow the sound of the new word.
            return not self._is_apart(last)
        if first.old.start == 0 == first.new.start and not first.relation and old == new:
            return True  # The capital moves with the start of the sentence.
        is_unrelated = not (first.relation or last.relation or any(map(self._is_apart, links)))
        return is_unrelated or (last.relation == "form" and leading <= _BOUND_TO_A_FORM)

    def changes(self) -> Iterator[_Link]:
        links = _links(self.old, self.new)
        while links:
            reach = range(min(len(links), _LONGEST_GROUP), 1, -1)
            count = next((n for n in reach if self._belong_together(links[:n])), 1)
            if count > 1:
                relation = "" if any(map(self._rewords, links[:count])) else "joint"
                links[:count] = [replace(links[0].through(links[count - 1]), relation=relation)]
            elif (link := links.pop(0)).relation != "same":
                yield link


def edits_between(source: Source, redraft: str) -> list[Edit]:
    old, matches = [token.text for token in source.tokens], list(TOKEN.finditer(redraft))
    new = [match[0] for match in matches]
    return [
        Edit(
            link.old.start,
            link.old.stop,
            redraft[matches[link.new[0]].start() : matches[link.new[-1]].end()] if link.new else "",
        )
        for link in (_Alignment(old, new).changes() if old != new else ())
    ]
