"""Entries of a school's own lists. No ranker judges them: they are only fitted to the sentence."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from paraphrase_engine.english.analysis import Token
from paraphrase_engine.english.inflection import (
    PART_OF_SPEECH,
    Parse,
    guess_form,
    guess_parse,
    inflect,
    other_forms,
    parses,
)
from paraphrase_engine.english.word_classes import (
    ARTICLES,
    AUXILIARIES,
    BE,
    DETERMINERS,
    MODALS,
    MOVABLE_PARTICLES,
    OBJECT_PRONOUNS,
    POSSESSIVES,
    PRONOUNS,
)
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.phrases.answers import Suggestion
from paraphrase_engine.phrases.candidates.parts import in_wordnet, split_verb, with_object
from paraphrase_engine.phrases.edits import Selection
from paraphrase_engine.phrases.slot import Slot

# A selection may take these in before an entry: "to find out".
_LEADING = DETERMINERS | PRONOUNS | AUXILIARIES | MODALS | {"to"}


class WithClassList(Library):
    """A library in which a class's own entries count as the school's, and come before them."""

    def __init__(self, library: Library, entries: Mapping[str, Sequence[str]]) -> None:
        # Shared, since indexing the block list again would slow every look-up.
        vars(self).update(vars(library))
        self._class_entries = entries

    def school_paraphrases(self, key: str) -> list[str]:
        both = [*self._class_entries.get(key, ()), *super().school_paraphrases(key)]
        return list(dict.fromkeys(both))


def school_suggestions(library: Library, selection: Selection) -> Iterator[Suggestion]:
    """Also those for the selection with its tail: "depend on" for "[depends] on"."""
    wider = [selection.with_next_word()] if selection.slot.tail else []
    for each in (*wider, selection):
        for wording in _wordings(library, each.slot):
            target, fitted = _among_neighbours(each, wording)
            if suggestion := target.edit(fitted, 1):
                yield replace(suggestion, from_school=True)


def _wordings(library: Library, slot: Slot) -> Iterator[str]:
    leading = list(takewhile(_LEADING.__contains__, slot.words[:-1]))
    # "a lot" is not "a" and "lot".
    skippable = 0 if leading and in_wordnet(library, slot.key) else len(leading)
    for start in range(min(skippable + 1, len(slot.tokens))):
        lead, key = leading[:start], " ".join(slot.words[start:])
        for wording in _in_its_form(library, key, slot, slot.tokens[start]):
            yield " ".join([*lead, _after(lead, wording)])
        if split := split_verb(library, key):
            for wording in _in_its_form(library, split[0], slot, slot.tokens[start]):
                yield " ".join([*lead, with_object(wording, split[1])])


def _after(words: list[str], wording: str) -> str:
    """Without an article of its own where a determiner stands already."""
    first, _, rest = wording.partition(" ")
    is_doubled = first in ARTICLES and (DETERMINERS - {"that"}).intersection(words[-1:])
    return rest if rest and is_doubled else wording


def _among_neighbours(selection: Selection, wording: str) -> tuple[Selection, str]:
    slot, words = selection.slot, wording.split()
    next_word = slot.words_after[0] if slot.after[1:2].isalpha() and slot.after[0] == " " else ""
    if slot.tail and words[-1] == slot.tail != slot.words[-1]:
        selection = selection.with_next_word()
    elif next_word in OBJECT_PRONOUNS - {"her"} and words[1:] and words[1] in MOVABLE_PARTICLES:
        selection, wording = selection.with_next_word(), with_object(wording, next_word)
    return selection, _after(slot.words_before, wording) if slot.before[
        -2:-1
    ].isalpha() else wording


def _in_its_form(library: Library, key: str, slot: Slot, first: Token) -> Iterator[str]:
    """The entries for any form of `key`, in the form that `key` has in this sentence."""
    own = _parses_here(key, slot, first)
    for entry in library.school_paraphrases(key):
        # The "put" of "she put off" is a past tense, though it is spelled as the entry is.
        is_hidden = own and own[0].lemma == key and own[0].part_of_speech == "verb"
        forms = _inflected(entry, {"VB"}, own[0].tag) if is_hidden else ()
        yield _agreeing(forms, slot, first) if forms else entry
    done: set[str] = set()
    for parse in own:
        for listed in dict.fromkeys([parse.lemma, *other_forms(parse)]):
            tags = {each.tag for each in parses(listed) if each.lemma == parse.lemma}
            tags = {tag for tag in tags if PART_OF_SPEECH[tag] == parse.part_of_speech}
            for entry in library.school_paraphrases(listed) if listed != key else ():
                if entry not in done and (forms := _inflected(entry, tags, parse.tag)):
                    done.add(entry)
                    yield _agreeing(forms, slot, first)


def _parses_here(key: str, slot: Slot, first: Token) -> list[Parse]:
    """The tagger's choice first. It errs on learners' English, so the others follow."""
    found = parses(key) or guess_parse(key, first.tag)
    tag = {"VBP": "VB"}.get(first.tag, first.tag)
    if tag in ("NN", "NNS") and " " not in key and _stands_as_a_noun(slot, first):
        # "the building" is no form of the verb "build".
        found = tuple(each for each in found if each.tag == tag) or found
    if slot.bare:
        return sorted(found, key=lambda each: each.lemma != key)
    participle = "VBN" if tag == "JJ" else tag
    return sorted(found, key=lambda p: (p.tag != tag, p.tag != participle, p.tag[:2] != tag[:2]))


def _stands_as_a_noun(slot: Slot, word: Token) -> bool:
    before = [each for each in slot.sentence.words if each.span < word.span][-1:]
    is_modified = any(each.tag in ("DT", "JJ") or each.key in POSSESSIVES for each in before)
    return is_modified or not BE.isdisjoint(slot.words_after[:1])


def _inflected(entry: str, listed_as: set[str], tag: str) -> tuple[str, ...]:
    """The entry is read as its headword is: "establish" is no paraphrase of "found" from "find"."""
    found = [
        each
        for each in parses(entry)
        if each.part_of_speech == PART_OF_SPEECH[tag] and (each.tag in listed_as or not listed_as)
    ]
    if found:
        return inflect(found[0].lemma, tag) or guess_form(found[0].lemma, tag)
    return guess_form(entry, tag)


def _agreeing(forms: tuple[str, ...], slot: Slot, verb: Token) -> str:
    """Only "be" has several: "was" and "were", or "be", "are" and "am"."""
    subjects = [
        word
        for word in slot.sentence.words
        if word.span < verb.span and word.tag.startswith(("NN", "PRP"))
    ]
    if len(forms) == 1 or not subjects:
        return forms[0]
    subject = subjects[-1]
    if len(forms) == 2:
        return forms[subject.tag == "NNS" or subject.key in ("we", "you", "they", "people")]
    return forms[0] if verb.tag == "VB" else forms[1 + (subject.key == "i")]
