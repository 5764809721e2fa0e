"""Who did what to whom: finds two things that have changed places between two sentences."""

from collections import Counter
from itertools import combinations

from paraphrase_engine.english.analysis import analyse
from paraphrase_engine.english.inflection import lemmas
from paraphrase_engine.english.word_classes import ARTICLES, POSSESSIVES, is_content

_JOINERS = {"and", "or", "nor", ","}
_IN_A_LIST = _JOINERS | POSSESSIVES
_PRONOUNS = {"me": "i", "us": "we", "him": "he", "her": "she", "them": "they", "you": "you"}
_EDGE = ""


def _tokens(sentence: str) -> list[str]:
    """Lemmas, commas and "'s": the articles and other marks say nothing about roles."""
    found = []
    for token in analyse(sentence).tokens:
        if token.key == "," or (token.is_word and token.key not in ARTICLES):
            *modifiers, head = token.host.split("-")
            found += [*modifiers, _PRONOUNS.get(head) or lemmas(head)[0], token.clitic]
    return [each for each in found if each not in ("", "'")]


def _is_thing(token: str) -> bool:
    return token in _PRONOUNS.values() or (is_content(token) and token[0].isalnum())


def _shared_runs(first: list[str], second: list[str]) -> list[tuple[range, range]]:
    """Runs of things that both sentences hold once, as their places in each."""
    counts, other_counts = Counter(first), Counter(second)
    runs: list[tuple[range, range]] = []
    for place, token in enumerate(first):
        if _is_thing(token) and counts[token] == other_counts[token] == 1:
            here, there = place, second.index(token)
            if runs and (runs[-1][0].stop, runs[-1][1].stop) == (here, there):
                here, there = (run.start for run in runs.pop())
            runs.append((range(here, place + 1), range(there, there + place + 1 - here)))
    return runs


def _sides(tokens: list[str], run: range) -> tuple[str, str]:
    padded = [_EDGE, *tokens, _EDGE]
    return padded[run.start], padded[run.stop + 1]


def _listed_together(tokens: list[str], one: range, other: range) -> bool:
    between = tokens[min(one.stop, other.stop) : max(one.start, other.start)]
    # In "in Peru or in Chile", the second repeats the word before the first.
    linking = _IN_A_LIST | {_sides(tokens, min(one, other, key=lambda run: run.start))[0]}
    return between in ([], ["be"]) or (
        bool(_JOINERS & set(between)) and all(t in linking or _is_thing(t) for t in between)
    )


def swaps_roles(source: str, rewrite: str) -> bool:
    """Whether two things each took the word before, or the word after, the other.

    "Ann paid Bo" and "Bo paid Ann" swap; "Bo was paid by Ann" and a reordered list do not.
    """
    before, after = _tokens(source), _tokens(rewrite)
    for (a, new_a), (b, new_b) in combinations(_shared_runs(before, after), 2):
        # A date or an amount cannot take a name's part: "in 1923 in Boston".
        if new_a.start < new_b.start or before[a.start].isdigit() != before[b.start].isdigit():
            continue
        if _listed_together(before, a, b) and _listed_together(after, new_a, new_b):
            continue
        sides = zip(
            _sides(before, a),
            _sides(before, b),
            _sides(after, new_a),
            _sides(after, new_b),
            strict=True,
        )
        for old_a, old_b, now_a, now_b in sides:
            if (now_a, now_b) == (old_b, old_a) and not {old_a, old_b} <= {_EDGE, ","}:
                return True
    return False
