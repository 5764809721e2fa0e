"""Every signal that a ranker weighs, and which ranker gets which. Weights store these names."""

from enum import StrEnum, auto

import numpy as np

Signals = dict[str, float]
# By probe.
States = dict[str, np.ndarray]


class Found(StrEnum):
    """How strongly each route through the library leads to a candidate."""

    TABLE_FORWARD = auto()
    TABLE_BACKWARD = auto()
    DICTIONARY_FORWARD = auto()
    DICTIONARY_BACKWARD = auto()
    LEMMA_TABLE_FORWARD = auto()
    LEMMA_TABLE_BACKWARD = auto()
    LEMMA_DICTIONARY_FORWARD = auto()
    LEMMA_DICTIONARY_BACKWARD = auto()
    PRW = auto()
    TWO_STEPS = auto()
    SYNONYM = auto()
    SIMILAR = auto()
    ALSO = auto()
    BROADER = auto()
    NARROWER = auto()
    WITH_SAME_TAIL = auto()
    WITH_OTHER_TAIL = auto()
    PHRASAL = auto()
    INNER_TABLE = auto()
    SWAPS = auto()
    SWAP_ODDS = auto()


class Listed(StrEnum):
    """From the thesaurus: how much of the selection its line covers, and what kind of line."""

    SHARE = "listed_share"
    NEIGHBOURS = "listed_neighbours"
    WITH_TAIL = "listed_with_tail"
    OUTERMOST = "listed_outermost"
    EXACT = "listed_exact"
    EARLY = "listed_early"
    ONE_SENSE = "listed_one_sense"
    LINES = "listed_lines"


class Form(StrEnum):
    """What the words of the slot and of the candidate say by themselves."""

    BARE = auto()
    HAS_TAIL = auto()
    OPENS_SENTENCE = auto()
    SLOT_IS_PHRASE = auto()
    SLOT_WORDS = auto()
    SLOT_CONTENT_WORDS = auto()
    SLOT_FREQUENCY = auto()
    SLOT_IS_SET_PHRASE = auto()
    SLOT_IN_TABLES = auto()
    SLOT_UNKNOWN = auto()
    SLOT_JJ = "slot_JJ"
    SLOT_NN = "slot_NN"
    SLOT_RB = "slot_RB"
    SLOT_VB = "slot_VB"
    IS_PHRASE = auto()
    WORDS = auto()
    LONGER_BY = auto()
    LETTERS = auto()
    NO_CONTENT = auto()
    NEW_CONTENT = auto()
    KEPT_CONTENT = auto()
    LOST_CONTENT = auto()
    REINFLECTED = auto()
    DROPS_UNKNOWN = auto()
    FREQUENCY = auto()
    FREQUENCY_GAP = auto()
    DIFFICULTY = auto()
    SAME_FORM = auto()
    SAME_CLASS = auto()
    CLASSES = auto()
    SHARED_STEM = auto()
    SAME_ENDING = auto()
    SAME_FIRST = auto()
    SAME_LAST = auto()
    FIRST_CLASS_DIFFERS = auto()
    LAST_CLASS_DIFFERS = auto()
    NEW_FUNCTION_WORDS = auto()
    NEGATION_DIFFERS = auto()
    ALREADY_IN_SENTENCE = auto()
    DOUBLES_NEIGHBOUR = auto()


class Proposed(StrEnum):
    """How strongly a model offers the candidate, or its head or first word, for the gap."""

    FILLER = auto()
    OTHER_FORM_IN_GAP = auto()
    IN_GAP = auto()
    OVER_SELECTION = auto()
    HEAD_IN_GAP = auto()
    HEAD_OVER_SELECTION = auto()
    FIRST_IN_GAP = auto()
    FIRST_OVER_SELECTION = auto()


class Embedded(StrEnum):
    """From the gap filler's vocabulary and embeddings, and the habits learnt on them."""

    BEST_IN_GAP = auto()
    ONE_TOKEN = auto()
    EMBEDDING = auto()
    LIKE_FILLERS = auto()
    HABIT = auto()
    FAVOURITE = auto()


class Fit(StrEnum):
    """How the candidate does in the selection's place. 1 to 4 are quarters of a model's depth."""

    SHORTLIST_ODDS = auto()
    IN_PLAIN_GAP = auto()
    PLAIN_GAP_GAIN = auto()
    SEQUEL_DOUBTED = auto()
    SEQUEL_DOUBT_GAIN = auto()
    TAIL_CHANGED = auto()
    TOKENS = auto()
    TOKENS_MATCHED = auto()
    SELECTION_COVERED = auto()
    DOUBTED = auto()
    RECALLS_SELECTION = auto()
    LIKE_SELECTION_1 = auto()
    LIKE_SELECTION_2 = auto()
    LIKE_SELECTION_3 = auto()
    LIKE_SELECTION_4 = auto()
    LIKE_GAP_1 = auto()
    LIKE_GAP_2 = auto()
    LIKE_GAP_3 = auto()
    LIKE_GAP_4 = auto()


class Meaning(StrEnum):
    """Log-odds that the original entails, and contradicts, the changed text."""

    ENTAILMENT = auto()
    CONTRADICTION = auto()


class Probe(StrEnum):
    """Learnt from the models' states: the gap filler's, and the entailment model's."""

    IN_PLACE = auto()
    OLD_WORDS = auto()
    NEW_WORDS = auto()


def of_part(signal: str) -> str:
    """A swap has these signals from the part of the phrase that it changes."""
    return f"part_{signal}"


OF_A_PART = (*Found, *Listed, *Proposed, *Embedded, Form.SAME_FORM)
# A candidate has some of these only if there is evidence for them. Their absence counts as 0.
LIBRARY = frozenset([*Form, *Found])
SHORTLIST = LIBRARY | {*Listed, *Embedded, *Proposed, *map(of_part, OF_A_PART)}
FAVOURED = SHORTLIST | {*Fit, *Meaning}
JUDGE = FAVOURED | {*Probe}
