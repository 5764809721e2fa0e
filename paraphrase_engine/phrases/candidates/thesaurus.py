"""The thesaurus's wordings for a slot, found with the words around it.

Those words must stay ("[solve] the problem" -> "address"), but for the slot's tail
("[talk] about" -> "discuss").
"""

import math
from collections import defaultdict
from collections.abc import Container, Mapping

from paraphrase_engine.english.word_classes import BE, FUNCTION_WORDS, PARTICLES, PREPOSITIONS
from paraphrase_engine.english.wordings import Line, Wording, reframings, wordings_like
from paraphrase_engine.phrases.candidates.pool import Pool
from paraphrase_engine.phrases.signals.names import Listed
from paraphrase_engine.phrases.slot import Slot

_LONGEST_MATCH = 8


def add_wordings(pool: Pool, slot: Slot, forms: Mapping[str, float]) -> None:
    before, after = slot.neighbours
    words, own = [*before, *slot.words, *after], range(len(before), len(before) + len(slot.words))
    matches = _matches(words, own, {tag for tag, chance in forms.items() if chance > 0.15})
    lines: dict[str, set[Line]] = defaultdict(set)
    tails: dict[str, list[str]] = defaultdict(list)
    for held, wordings in matches.items():
        inside, senses = len({*held} & {*own}), len({each.line for each in wordings})
        takes_the_tail = bool(slot.tail) and held.stop >= own.stop + len(slot.tail.split())
        is_outermost = not any({*held} < {*other} for other in matches)
        for wording in wordings:
            new = wording.key.split()
            fitted = _in_the_slot(slot, [*words[: held.start], *new, *words[held.stop :]])
            if not fitted or not _agrees(new[0], words[: held.start + 1]):
                continue
            phrase, tail = fitted
            lines[phrase].add(wording.line)
            tails[phrase] += [tail] * takes_the_tail
            for signal, value in {
                Listed.SHARE: inside / len(own),
                Listed.NEIGHBOURS: min(len(held) - inside, 2),
                Listed.WITH_TAIL: takes_the_tail,
                Listed.OUTERMOST: is_outermost,
                Listed.EXACT: not wording.is_loose,
                Listed.EARLY: 1 / (1 + wording.place),
                Listed.ONE_SENSE: 1 / senses,
                Listed.LINES: math.log1p(len(lines[phrase])),
            }.items():
                pool.note(phrase, signal, value)
    for phrase, its in tails.items():
        if its:
            pool.tails[phrase] = slot.tail if slot.tail in its else its[0]


def _matches(words: list[str], own: range, likely: set[str]) -> dict[range, list[Wording]]:
    """By the run of words that they replace. One word of a phrase is left to the swaps."""
    found: dict[range, list[Wording]] = defaultdict(list)
    for start in range(own.stop):
        for stop in range(min(len(words), start + _LONGEST_MATCH), max(start, own.start), -1):
            held = range(start, stop)
            if (held == own or len(held) > 1) and not _is_cut_short(held, words, own, found):
                tags = likely if held == own else ()
                if wordings := wordings_like(" ".join(words[start:stop]), tags):
                    found[held] = wordings
    for start in own:
        for length, wording in reframings(words[start:]):
            found[range(start, start + length)].append(wording)
    return found


def _is_cut_short(held: range, words: list[str], own: range, longer: Container[range]) -> bool:
    """Where "a lot of" is found, "a lot" is no match, unless it is the selection."""
    start, stop = held.start, held.stop
    return held != own and (
        (range(start - 1, stop) in longer and words[start - 1] in FUNCTION_WORDS)
        or (range(start, stop + 1) in longer and stop < own.stop)
    )


def _in_the_slot(slot: Slot, edited: list[str]) -> tuple[str, str] | None:
    """The new phrase and its tail, if the other neighbours have stayed."""
    (before, after), tail = slot.neighbours, slot.tail.split()
    beyond = after[len(tail) :]
    stayed = [*edited[: len(before)], *edited[len(edited) - len(beyond) :]]
    words = edited[len(before) : len(edited) - len(beyond)]
    if not words or list(map(_as_a, stayed)) != list(map(_as_a, before + beyond)):
        return None
    cut = len(words) - len(tail)
    if len(tail) == 1 and words[cut:] != tail:
        cut = len(words) - (len(words) > 1 and words[-1] in PREPOSITIONS | PARTICLES)
    phrase = slot.with_right_articles(" ".join(words[: max(cut, 0)]))
    return (phrase, " ".join(words[cut:])) if phrase not in ("", slot.key) else None


def _as_a(word: str) -> str:
    return "a" if word == "an" else word


def _agrees(verb: str, up_to_it: list[str]) -> bool:
    """Only "be" has several forms for one tag. The judge chooses among those that are left."""
    if verb in BE and up_to_it[-1] in BE:
        return verb == up_to_it[-1]
    return verb != "am" or "i" in up_to_it[-3:]
