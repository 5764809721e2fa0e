"""What the words themselves say about a candidate: its form, its commonness, its overlap."""

import math
from collections import defaultdict
from collections.abc import Mapping
from difflib import SequenceMatcher
from itertools import islice

from paraphrase_engine.english.inflection import parses, word_family, word_parses
from paraphrase_engine.english.levels import difficulty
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
)
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.phrases.candidates.parts import in_wordnet
from paraphrase_engine.phrases.candidates.pool import Signals, sense_shares, strength
from paraphrase_engine.phrases.candidates.screen import negations
from paraphrase_engine.phrases.slot import Slot

_CLASSES = {
    "determiner": DETERMINERS,
    "preposition": PREPOSITIONS,
    "conjunction": CONJUNCTIONS,
    "pronoun": PRONOUNS,
    "modal": MODALS,
    "auxiliary": AUXILIARIES,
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
        self.rarity = min(map(frequency, slot.words))
        self.unknown = {word for word in slot.words if not is_common_word(word)}
        self.of_slot: Signals = {
            "bare": slot.bare,
            "has_tail": bool(slot.tail),
            "opens_sentence": not slot.words_before,
            "slot_is_phrase": len(slot.words) > 1,
            "slot_words": min(len(slot.words), 4),
            "slot_content_words": min(len(self.content), 3),
            "slot_frequency": self.rarity,
            "slot_is_set_phrase": len(slot.words) > 1 and in_wordnet(library, slot.key),
            "slot_in_tables": bool(library.paraphrases(slot.key)),
            "slot_unknown": bool(self.unknown),
        }
        for tag, chance in forms.items():
            self.of_slot[f"slot_{tag[:2]}"] = self.of_slot.get(f"slot_{tag[:2]}", 0) + chance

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
            "is_phrase": len(words) > 1,
            "words": min(len(words), 5),
            "longer_by": max(-3, min(3, len(words) - len(slot.words))),
            "letters": math.log(len(phrase) / len(slot.key)),
            "no_content": not content,
            "new_content": min(len(new), 3),
            "kept_content": min(kept, 3),
            "lost_content": max(0, min(len(self.content) - kept, 3)),
            "reinflected": sum(word not in slot.words for word in content) - len(new),
            "drops_unknown": not self.unknown <= set(words),
            "frequency": rarity,
            "frequency_gap": abs(rarity - self.rarity),
            "difficulty": difficulty(phrase),
            "same_form": sum(chance for tag, chance in self.forms.items() if tag in tags),
            "same_class": sum(chance for tag, chance in self.forms.items() if tag[:2] in classes),
            "classes": len(classes),
            "shared_stem": min(stem, 6) if stem > 2 else 0,
            "same_ending": phrase[-2:] == slot.key[-2:],
            "same_first": words[0] == slot.words[0],
            "same_last": words[-1] == slot.words[-1],
            "first_class_differs": _CLASS_OF.get(words[0]) != _CLASS_OF.get(slot.words[0]),
            "last_class_differs": _CLASS_OF.get(words[-1]) != _CLASS_OF.get(slot.words[-1]),
            "new_function_words": sum(w in FUNCTION_WORDS and w not in slot.words for w in words),
            "negation_differs": negations(words) != negations(slot.words),
            "already_in_sentence": not self.around.isdisjoint(new),
            "doubles_neighbour": words[:1] == slot.words_before[-1:]
            or words[-1:] == slot.words_after[:1],
        }


def _neighbourhood(library: Library, key: str) -> dict[str, float]:
    """A unit vector over everything that the library lists beside a phrase."""
    weights: dict[str, float] = defaultdict(float, {key: 0.5})
    for phrase, weight in library.paraphrases(key).items():
        weights[phrase] += math.sqrt(weight)
    length = math.hypot(*weights.values())
    return {phrase: weight / length for phrase, weight in weights.items()}


def compare_in_library(library: Library, slot: Slot, phrases: list[str]) -> list[Signals]:
    """Slower features, for the shortlist: how the selection looks from each candidate's side."""
    own = _neighbourhood(library, slot.key)
    own_parses = parses(slot.key)
    own_lemmas = {parse.lemma for parse in own_parses} | {slot.key}
    own_senses = [sense for each in own_parses for _, sense in sense_shares(library, each)]
    opposites = {word for sense in own_senses for word in sense.related.get("antonym", ())}
    definitions = {word for sense in own_senses for word in sense.definition.split()}
    compared = []
    for phrase in phrases:
        theirs = _neighbourhood(library, phrase)
        back = near = opposed = defines = defined = 0.0
        for parse in {each.part_of_speech: each for each in parses(phrase)}.values():
            defines = max(defines, parse.lemma in definitions)
            for share, sense in sense_shares(library, parse):
                alike = {*sense.synonyms, *sense.related.get("similar", ())}
                back += share * (not own_lemmas.isdisjoint(sense.synonyms))
                near += share * any(own_lemmas.intersection(w) for w in sense.related.values())
                opposed += share * (not opposites.isdisjoint(alike))
                defined += share * (not own_lemmas.isdisjoint(sense.definition.split()))
        compared.append(
            {
                "shared_paraphrases": sum(w * theirs.get(p, 0) for p, w in own.items()),
                "is_set_phrase": " " in phrase and in_wordnet(library, phrase),
                "own_paraphrases": math.log(len(theirs)),
                "synonym_back": strength(back),
                "related_back": strength(near),
                "like_an_antonym": strength(opposed),
                "in_definition": defines,
                "defined_by_selection": strength(defined),
                "spelled_alike": SequenceMatcher(None, phrase, slot.key).ratio(),
            }
        )
    return compared
