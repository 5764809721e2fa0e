"""The thesaurus's wordings for a slot, and for its tail too: "[talk] about" -> "discuss"."""

from collections.abc import Iterator, Mapping

from paraphrase_engine.english.word_classes import BE, PARTICLES, PREPOSITIONS
from paraphrase_engine.english.wordings import Wording, reframings, wordings_like
from paraphrase_engine.phrases.candidates.pool import Pool, strength
from paraphrase_engine.phrases.signals.names import Found, Listed
from paraphrase_engine.phrases.slot import Slot

Match = tuple[range, Wording]


def add_wordings(pool: Pool, slot: Slot, forms: Mapping[str, float]) -> None:
    tail = slot.tail.lower().split()
    run = [*slot.words, *tail]
    for held, wording in (*_longest_matches(slot, run, forms), *_reframed(slot, run)):
        words = [*run[: held.start], *wording.key.split(), *run[held.stop :]]
        if not _agrees(wording.key.split()[0], [*slot.words_before, *run[: held.start + 1]]):
            continue
        if held.stop <= len(slot.words) or len(tail) > 1:
            cut = len(words) - len(tail)
        else:
            cut = len(words) - (len(words) > 1 and words[-1] in PREPOSITIONS | PARTICLES)
        phrase = slot.with_right_articles(" ".join(words[:cut]))
        pool.tails[phrase] = slot.tail if words[cut:] == tail else " ".join(words[cut:])
        pool.note(phrase, Found.SYNONYM, strength(1))
        pool.note(phrase, Listed.SHARE, min(1, len(held) / len(slot.words)))
        pool.note(phrase, Listed.WITH_TAIL, held.stop > len(slot.words))
        pool.note(phrase, Listed.EARLY, 1 / (1 + wording.place))
        pool.note(phrase, Listed.ONE_SENSE, 1 / wording.senses)


def _longest_matches(slot: Slot, run: list[str], forms: Mapping[str, float]) -> Iterator[Match]:
    """ "a lot of", and so not "a lot". One word of a phrase is left to the swaps."""
    likely = {tag for tag, chance in forms.items() if chance > 0.15}
    reached = 0
    for start in range(len(slot.words)):
        last = len(run) if " " not in slot.tail else len(slot.words)
        for stop in range(last, max(reached, start + (len(slot.words) > 1)), -1):
            tags = likely if start == 0 and stop >= len(slot.words) else ()
            if found := wordings_like(" ".join(run[start:stop]), tags):
                reached = stop
                yield from ((range(start, stop), each) for each in found)
                break


def _reframed(slot: Slot, run: list[str]) -> Iterator[Match]:
    for start in range(len(slot.words)):
        for length, wording in reframings(run[start:]):
            yield range(start, start + length), wording


def _agrees(verb: str, up_to_it: list[str]) -> bool:
    """Only "be" has several forms for one tag. The judge chooses among those that are left."""
    if verb in BE and up_to_it[-1] in BE:
        return verb == up_to_it[-1]
    return verb != "am" or "i" in up_to_it[-3:]
