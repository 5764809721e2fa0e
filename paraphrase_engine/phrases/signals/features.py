"""What the words themselves say about a candidate: its form, its commonness, its overlap."""

import math
from collections import defaultdict
from collections.abc import Mapping
from itertools import islice

from paraphrase_engine.english.inflection import TAGS, parses, word_family, word_parses
from paraphrase_engine.english.levels import difficulty
from paraphrase_engine.english.negation import negations
from paraphrase_engine.english.spans import shared_start
from paraphrase_engine.english.vocabulary import frequency, is_common_word
from paraphrase_engine.english.word_classes import (
    AUXILIARIES,
    BE,
    CONJUNCTIONS,
    DETERMINERS,
    FUNCTION_WORDS,
    MODALS,
    PREPOSITIONS,
    PRONOUNS,
    PartOfSpeech,
)
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.phrases.candidates.parts import in_wordnet
from paraphrase_engine.phrases.signals.names import Form, Signals
from paraphrase_engine.phrases.slot import Slot

_CLASSES = {
    "determiner": DETERMINERS,
    "preposition": PREPOSITIONS,
    "conjunction": CONJUNCTIONS,
    "pronoun": PRONOUNS,
    "modal": MODALS,
    "auxiliary": AUXILIARIES,
}
_SLOT_PARTS: dict[Form, PartOfSpeech] = {
    Form.SLOT_JJ: "adjective",
    Form.SLOT_NN: "noun",
    Form.SLOT_RB: "adverb",
    Form.SLOT_VB: "verb",
}
_CLASS_OF = {word: name for name, words in reversed(_CLASSES.items()) for word in words}
# The forms that tend to follow each kind of word.
_EXPECTED = (
    (MODALS | {"to", "do", "does", "did", "don't", "can't", "cannot"}, {"VB"}),
    ({"i", "you", "we", "they", "people"}, {"VB", "VBD"}),
    ({"he", "she", "it"}, {"VBZ", "VBD"}),
    ({"has", "have", "had", "having"}, {"VBN", "NN", "NNS", "JJ"}),
    (BE, {"VBN", "VBG", "JJ", "JJR", "RB"}),
    ({"very", "so", "too", "more", "most"}, {"JJ", "RB"}),
    (DETERMINERS - {"that", "this"}, {"NN", "NNS", "JJ", "JJR", "JJS"}),
    (PREPOSITIONS, {"NN", "NNS", "JJ", "VBG"}),
)


def _shares(weights: Mapping[str, float]) -> dict[str, float]:
    total = sum(weights.values()) or 1
    return {name: weight / total for name, weight in weights.items()}


def likely_forms(library: Library, slot: Slot, fillers: Mapping[str, float]) -> dict[str, float]:
    """The chance of each of the selection's tags, from the word before and a model's fillers."""
    previous = slot.words_before[-1] if slot.words_before else ""
    expected = next((tags for words, tags in _EXPECTED if previous in words), set())
    weights = {
        parse.tag: (20 if parse.tag in expected else 1)
        * math.sqrt(1 + sum(s.count for s in library.senses(parse.lemma, parse.part_of_speech)))
        for parse in parses(slot.key)
    }
    votes: dict[str, float] = defaultdict(float)
    for filler in islice(fillers, 20):
        tags = {parse.tag for parse in word_parses(filler)} & weights.keys()
        for tag in tags:
            votes[tag] += 1 / len(tags) ** 3
    return _shares({tag: weight * (0.3 + votes[tag]) ** 3 for tag, weight in weights.items()})


def _content(words: list[str]) -> list[str]:
    return [word for word in words if word not in FUNCTION_WORDS]


class Describer:
    """Quick features, for every candidate of one slot."""

    def __init__(self, library: Library, slot: Slot, forms: Mapping[str, float]) -> None:
        self.slot, self.forms = slot, forms
        self.content = _content(slot.words)
        self.lemmas = frozenset().union(*map(word_family, self.content))
        self.around = set(_content(slot.words_before + slot.words_after))
        self.negations = len(negations(slot.words))
        self.rarity = min(map(frequency, slot.words))
        self.unknown = {word for word in slot.words if not is_common_word(word)}
        self.of_slot: Signals = {
            Form.BARE: slot.bare,
            Form.HAS_TAIL: len(slot.tail.split()) == 1,
            Form.OPENS_SENTENCE: not slot.words_before,
            Form.SLOT_IS_PHRASE: len(slot.words) > 1,
            Form.SLOT_WORDS: min(len(slot.words), 4),
            Form.SLOT_CONTENT_WORDS: min(len(self.content), 3),
            Form.SLOT_FREQUENCY: self.rarity,
            Form.SLOT_IS_SET_PHRASE: len(slot.words) > 1 and in_wordnet(library, slot.key),
            Form.SLOT_IN_TABLES: bool(library.paraphrases(slot.key)),
            Form.SLOT_UNKNOWN: bool(self.unknown),
        }
        for signal, part in _SLOT_PARTS.items():
            self.of_slot[signal] = sum(forms.get(tag, 0) for tag in TAGS[part])

    def describe(self, phrase: str) -> Signals:
        slot, words = self.slot, phrase.split()
        content = _content(words)
        new = [word for word in content if not word_family(word) & self.lemmas]
        kept = len(content) - len(new)
        tags = {parse.tag for parse in parses(phrase)}
        classes = {tag[:2] for tag in tags}
        rarity = min(map(frequency, new or words))
        stem = max((shared_start(w, own) for w in new for own in self.content), default=0)
        return self.of_slot | {
            Form.IS_PHRASE: len(words) > 1,
            Form.WORDS: min(len(words), 5),
            Form.LONGER_BY: max(-3, min(3, len(words) - len(slot.words))),
            Form.LETTERS: math.log(len(phrase) / len(slot.key)),
            Form.NO_CONTENT: not content,
            Form.NEW_CONTENT: min(len(new), 3),
            Form.KEPT_CONTENT: min(kept, 3),
            Form.LOST_CONTENT: max(0, min(len(self.content) - kept, 3)),
            Form.REINFLECTED: sum(word not in slot.words for word in content) - len(new),
            Form.DROPS_UNKNOWN: not self.unknown <= set(words),
            Form.FREQUENCY: rarity,
            Form.FREQUENCY_GAP: abs(rarity - self.rarity),
            Form.DIFFICULTY: difficulty(phrase),
            Form.SAME_FORM: sum(chance for tag, chance in self.forms.items() if tag in tags),
            Form.SAME_CLASS: sum(
                chance for tag, chance in self.forms.items() if tag[:2] in classes
            ),
            Form.CLASSES: len(classes),
            Form.SHARED_STEM: min(stem, 6) if stem > 2 else 0,
            Form.SAME_ENDING: phrase[-2:] == slot.key[-2:],
            Form.SAME_FIRST: words[0] == slot.words[0],
            Form.SAME_LAST: words[-1] == slot.words[-1],
            Form.FIRST_CLASS_DIFFERS: _CLASS_OF.get(words[0]) != _CLASS_OF.get(slot.words[0]),
            Form.LAST_CLASS_DIFFERS: _CLASS_OF.get(words[-1]) != _CLASS_OF.get(slot.words[-1]),
            Form.NEW_FUNCTION_WORDS: sum(
                w in FUNCTION_WORDS and w not in slot.words for w in words
            ),
            Form.NEGATION_DIFFERS: len(negations(words)) != self.negations,
            Form.ALREADY_IN_SENTENCE: not self.around.isdisjoint(new),
            Form.DOUBLES_NEIGHBOUR: words[:1] == slot.words_before[-1:]
            or words[-1:] == slot.words_after[:1],
        }
