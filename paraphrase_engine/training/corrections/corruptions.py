"""Clean sentences, spoilt in the ways in which learners go wrong."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

import regex

from paraphrase_engine.corrections.candidates import (
    FAMILIES,
    OFTEN_MISSING,
    VERB_FAMILIES,
    other_verbs,
)
from paraphrase_engine.corrections.detector import Fault
from paraphrase_engine.corrections.edits import Edit, Source
from paraphrase_engine.corrections.forms import forms_of
from paraphrase_engine.corrections.spelling import are_variants, is_word, near_words
from paraphrase_engine.english.analysis import Token
from paraphrase_engine.english.articles import article_for
from paraphrase_engine.english.inflection import inflect_like
from paraphrase_engine.english.vocabulary import frequency
from paraphrase_engine.english.word_classes import AUXILIARIES, MODALS, UNCOUNTABLE, is_content

# The weights of none, one, two or three mistakes in a sentence.
_MISTAKES = (2, 3, 3, 2)
_SLIPS = [
    (regex.compile(pattern), wrong)
    for pattern, wrong in (
        (r"\B\w", ("",)),
        (r"(\w)\1", (r"\1",)),
        (r"\B([lmnprstcf])", (r"\1\1",)),
        (r"\B(\w)(\w)", (r"\2\1",)),
        (r"\B[aeiou]", "aeiou"),
        (r"\B[aeiouy]+", ("a", "e", "i", "ie", "ea", "ou", "y")),
        (r"[cskz]", "cskz"),
        (r"\B\w", "abcdefghilmnoprstuvw"),
        (r"$", "e"),
    )
]
_USUAL_PREPOSITIONS = ("in", "in", "on", "on", "at", "to", "to", "for", "for", "of", "of", "with")
_CONFUSED_FORMS = {
    "NN": ("NNS",), "NNS": ("NN",), "VB": ("VBG", "VBZ", "VBD"), "VBP": ("VBZ", "VBZ", "VBG"),
    "VBZ": ("VB",), "VBD": ("VB",), "VBN": ("VB",), "VBG": ("VB",),
}  # fmt: skip

Option = tuple[float, Fault, str]


@dataclass(frozen=True)
class Corrupted:
    text: str
    # The edits that undo the damage.
    mends: dict[Edit, Fault]


def _misspelt(key: str, random: Random) -> str:
    for _ in range(random.choice((1, 1, 1, 2))):
        pattern, wrong = random.choice(_SLIPS)
        if places := list(pattern.finditer(key)):
            place = random.choice(places)
            key = key[: place.start()] + place.expand(random.choice(wrong)) + key[place.end() :]
    return key


def _replacements(token: Token, random: Random) -> Iterator[Option]:
    key = token.key
    if key.isalpha() and len(key) > 3:
        yield 0.12 * min(len(key), 9), Fault.MISSPELT, _misspelt(key, random)
    if "'" in key:
        yield 2, Fault.MISSPELT, key.replace("'", "")
    if key.isalpha() and len(key) > 1 and random.random() < 0.1:
        common = [word for word in near_words(key, 1) if frequency(word) > 4 and word[0] == key[0]]
        yield (
            1.5,
            Fault.SWAPPED,
            random.choice([w for w in common if w not in forms_of(key)] or [key]),
        )
    for family in FAMILIES:
        if key in family:
            usual = _USUAL_PREPOSITIONS if "of" in family else sorted(family)
            yield 0.5 if "the" in family else 1.3, Fault.SWAPPED, random.choice(usual)
    if key in UNCOUNTABLE:
        yield 2, Fault.FORM, f"{key}s"
    elif token.tag in _CONFUSED_FORMS:
        forms = inflect_like(key, random.choice(_CONFUSED_FORMS[token.tag]))
        weight = {"NN": 0.35, "VBD": 0.6}.get(token.tag, 1.5)
        yield weight, Fault.FORM, random.choice(forms or (key,))
    if forms_of(key):
        yield (
            0.8 if key.endswith("ly") or key in AUXILIARIES else 0.15,
            Fault.FORM,
            random.choice(forms_of(key)),
        )


def _intruders(source: Source, place: int, random: Random) -> Iterator[Option]:
    """Words that a learner might put before a token."""
    token, before = source.tokens[place], source.tokens[place - 1]
    follows_a_small_word = before.tag.startswith("V") or not (before.tag or before.key == "some")
    if token.tag in ("NN", "NNS", "JJ", "NNP") and follows_a_small_word and before.is_word:
        yield 0.7, Fault.EXTRA, random.choice(("the", "the", article_for(token.text)))
    if before.tag.startswith("V") and before.key not in AUXILIARIES and token.tag:
        yield 0.6, Fault.EXTRA, random.choice((*_USUAL_PREPOSITIONS, "about", "about"))
    if token.tag == "VB" and before.key in MODALS:
        yield 0.6, Fault.EXTRA, "to"
    if token.tag in ("VBP", "VBZ", "VBD") and is_content(token.key):
        yield 0.4, Fault.EXTRA, "am" if before.key == "i" else random.choice(("is", "are"))
    if not is_content(token.key) and token.is_word:
        yield 0.04, Fault.EXTRA, random.choice((token.key, *sorted(OFTEN_MISSING)))


def _damage(source: Source, random: Random) -> Iterator[tuple[float, Fault, Edit]]:
    for place, token in enumerate(source.tokens):
        if token.is_word and not token.is_name and token.key != "i":
            for weight, fault, word in _replacements(token, random):
                # A slip that makes another word is of the other kind, or no mistake at all.
                is_slip = fault is not Fault.MISSPELT or not is_word(word) or "'" in token.key
                if word != token.key and is_slip and not are_variants(word, token.key):
                    cased = word.capitalize() if token.text.istitle() else word
                    yield weight, fault, Edit(place, place + 1, cased)
        if 0 < place < len(source.tokens) - 1:
            if token.text in OFTEN_MISSING:
                weight = {"a": 3, "an": 3, "the": 2, "that": 0.1}.get(token.key, 0.7)
                yield weight, Fault.AFTER_A_GAP, Edit(place, place + 1, "")
            for weight, fault, word in _intruders(source, place, random):
                yield weight, fault, Edit(place, place, word)


def corrupt(sentence: str, random: Random) -> Corrupted:
    source = Source.of(sentence)
    options, chosen = list(_damage(source, random)), {}
    for _ in range(random.choices(range(len(_MISTAKES)), _MISTAKES)[0]):
        if options:
            _, fault, edit = random.choices(options, [weight for weight, *_ in options])[0]
            chosen[edit] = fault
            options = [each for each in options if each[2].distance(edit) > 0]
    mends, shift = {}, 0
    for edit in sorted(chosen):
        first = edit.first + shift
        mends[Edit(first, first + len(edit.new), source.old(edit))] = chosen[edit]
        shift += len(edit.new) - (edit.stop - edit.first)
    return Corrupted(source.edited(chosen), mends)


def with_a_wrong_verb(sentence: str, random: Random) -> Corrupted | None:
    """None if it has no verb that learners confuse, followed by a noun."""
    source = Source.of(sentence)
    options = [
        (place, verb)
        for place, token in enumerate(source.tokens)
        if token.text.islower() and token.lemma not in ("have", "get")
        if any(each.tag in ("NN", "NNS") for each in source.tokens[place + 1 : place + 4])
        if not any(each.tag.startswith("V") for each in source.tokens[place + 1 : place + 3])
        for verb in other_verbs(token, VERB_FAMILIES[:1]) * 3 + other_verbs(token)
    ]
    if not options:
        return None
    place, verb = random.choice(options)
    mend = Edit(place, place + 1, source.tokens[place].text)
    return Corrupted(source.edited([Edit(place, place + 1, verb)]), {mend: Fault.SWAPPED})
