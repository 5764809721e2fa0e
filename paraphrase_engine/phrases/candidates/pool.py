"""Everything that the library offers for a slot, in the slot's grammatical form."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice

from paraphrase_engine.english.inflection import Parse, inflect, inflect_like, other_forms, parses
from paraphrase_engine.english.word_classes import GOVERNED, PARTICLES, PREPOSITIONS
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.phrases.answers import Method
from paraphrase_engine.phrases.paper.graph import build_graph
from paraphrase_engine.phrases.signals.names import Found, Signals, States
from paraphrase_engine.phrases.slot import Slot

# Pivots through a dictionary's glosses err in other ways than pivots through a corpus.
DICTIONARY = "cedict"
_PER_TABLE = 30
_PER_RELATION = 12
_STEPPING_STONES = 8
_RELATIONS = {
    "similar": Found.SIMILAR,
    "also": Found.ALSO,
    "verb_group": Found.SIMILAR,
    "hypernym": Found.BROADER,
    "hyponym": Found.NARROWER,
}
_BY_LEMMA = {
    Found.TABLE_FORWARD: Found.LEMMA_TABLE_FORWARD,
    Found.TABLE_BACKWARD: Found.LEMMA_TABLE_BACKWARD,
    Found.DICTIONARY_FORWARD: Found.LEMMA_DICTIONARY_FORWARD,
    Found.DICTIONARY_BACKWARD: Found.LEMMA_DICTIONARY_BACKWARD,
}


def strength(probability: float) -> float:
    """A probability on a log scale on which no evidence is 0."""
    return math.log1p(probability * 1000)


@dataclass(eq=False)
class Candidate:
    phrase: str
    # What follows it in place of the slot's tail.
    tail: str
    signals: Signals
    # By the last ranker that saw it.
    log_odds: float = 0
    # That people would name it. The judge says so only of single words.
    named_odds: float = -math.inf
    # Of the models, as they read it in the sentence.
    states: States = field(default_factory=dict)

    @property
    def chance(self) -> float:
        return 1 / (1 + math.exp(-self.log_odds))

    def wording(self, slot: Slot) -> str:
        """The phrase, and its tail if that has to change."""
        return self.phrase if self.tail == slot.tail else f"{self.phrase} {self.tail}".strip()


class Pool:
    """Candidates, each with the signals that speak for it."""

    def __init__(self) -> None:
        self.signals: dict[str, Signals] = defaultdict(dict)
        # The word that a candidate takes in place of the slot's tail, where that differs.
        self.tails: dict[str, str] = {}

    def note(self, phrase: str, signal: str, value: float) -> None:
        signals = self.signals[phrase]
        if value > signals.get(signal, -math.inf):
            signals[signal] = value


def from_library(library: Library, slot: Slot) -> Pool:
    pool = look_up(library, slot.key)
    if slot.tail in PREPOSITIONS | PARTICLES:
        _add_with_tail(pool, library, slot)
    if slot.tail in PREPOSITIONS:
        _split_off_tails(pool, slot)
    return pool


def look_up(library: Library, key: str) -> Pool:
    pool = Pool()
    for signal, phrase, weight in _table_entries(library, key):
        pool.note(phrase, signal, strength(weight))
    for phrase, rank in build_graph(key, library.paraphrases).ranking(Method.PRW):
        pool.note(phrase, Found.PRW, strength(rank))
    for phrase, weight in _two_steps(library, key).items():
        pool.note(phrase, Found.TWO_STEPS, strength(weight))
    for parse in parses(key):
        _add_other_forms(pool, library, parse)
    for parse in parses(key) + _unparsed_parses(key):
        _add_senses(pool, library, parse)
    return pool


def _table_entries(library: Library, key: str) -> Iterator[tuple[Found, str, float]]:
    forward = library.paraphrases_by_source(key)
    backward = library.reverse_paraphrases_by_source(key, 2 * _PER_TABLE)
    for by_source, in_table, in_dictionary in (
        (forward, Found.TABLE_FORWARD, Found.DICTIONARY_FORWARD),
        (backward, Found.TABLE_BACKWARD, Found.DICTIONARY_BACKWARD),
    ):
        for source, weights in by_source.items():
            for phrase, weight in islice(weights.items(), 2 * _PER_TABLE):
                yield in_dictionary if source == DICTIONARY else in_table, phrase, weight


def _two_steps(library: Library, key: str) -> Mapping[str, float]:
    weights: dict[str, float] = defaultdict(float)
    for stone, first in islice(library.paraphrases(key).items(), _STEPPING_STONES):
        for phrase, second in islice(library.paraphrases(stone).items(), _PER_TABLE):
            weights[phrase] += first * second
    return dict(sorted(weights.items(), key=lambda pair: -pair[1])[:_PER_TABLE])


def _add_other_forms(pool: Pool, library: Library, parse: Parse) -> None:
    """What the tables hold for "rely", "relied" and "relying" also speaks for "relies"."""
    forms = other_forms(parse) if parse.tag not in ("JJ", "RB") else [parse.lemma]
    totals: dict[tuple[str, Found], float] = defaultdict(float)
    for form in forms:
        for signal, phrase, weight in _table_entries(library, form):
            in_table = signal in (Found.TABLE_FORWARD, Found.TABLE_BACKWARD)
            for fitted in inflect_like(phrase, parse.tag):
                totals[fitted, _BY_LEMMA[signal]] += weight / (len(forms) if in_table else 1)
    for (phrase, signal), weight in totals.items():
        pool.note(phrase, signal, strength(weight))


def _unparsed_parses(key: str) -> tuple[Parse, ...]:
    """WordNet also knows phrases that do not inflect, such as "at once"."""
    parsed = {parse.tag for parse in parses(key)}
    return tuple(Parse(key, tag) for tag in ("JJ", "RB", "NN") if tag not in parsed)


def _add_senses(pool: Pool, library: Library, parse: Parse) -> None:
    totals: dict[tuple[str, Found], float] = defaultdict(float)
    senses = library.senses(parse.lemma, parse.part_of_speech)
    uses = [sense.count + 1 / rank for rank, sense in enumerate(senses, 1)]
    for sense, count in zip(senses, uses, strict=True):
        share = count / sum(uses)
        for lemma in sense.synonyms:
            totals[lemma, Found.SYNONYM] += share
        if share > 0.03:
            for relation, signal in _RELATIONS.items():
                related = sense.related.get(relation, ())
                for lemma in related[: 3 * _PER_RELATION]:
                    totals[lemma, signal] += share / max(1, len(related) / _PER_RELATION)
    for (lemma, signal), share in totals.items():
        for phrase in inflect(lemma, parse.tag):
            pool.note(phrase, signal, strength(share))


def _add_with_tail(pool: Pool, library: Library, slot: Slot) -> None:
    """ "depends" before "on" is also looked up as "depends on"."""
    whole = f"{slot.key} {slot.tail}"
    verbs = [each.lemma for each in parses(whole) if each.part_of_speech == "verb"]
    is_phrasal = any(map(library.senses, verbs))
    known = set(pool.signals)
    for phrase, signals in look_up(library, whole).signals.items():
        stem, _, last = phrase.rpartition(" ")
        if not (stem and last in PREPOSITIONS | PARTICLES):
            stem, last = phrase, ""
        if last == slot.tail:
            pool.note(stem, Found.WITH_SAME_TAIL, max(signals.values()))
            pool.tails.pop(stem, None)
        elif verbs and (is_phrasal or last):
            pool.note(stem, Found.WITH_OTHER_TAIL, max(signals.values()))
            if stem not in known and Found.WITH_SAME_TAIL not in pool.signals[stem]:
                pool.tails.setdefault(stem, last)
        else:
            continue
        if is_phrasal:
            for signal, value in signals.items():
                pool.note(stem, signal, value)
            pool.note(stem, Found.PHRASAL, 1)


def _split_off_tails(pool: Pool, slot: Slot) -> None:
    """Before "on", "is determined by" is "is determined" with a new tail."""
    for phrase in list(pool.signals):
        stem, _, last = phrase.rpartition(" ")
        if stem and last in GOVERNED:
            if stem not in pool.signals and last != slot.tail:
                pool.tails[stem] = last
            for signal, value in pool.signals.pop(phrase).items():
                pool.note(stem, signal, value)
