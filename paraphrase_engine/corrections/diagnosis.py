"""The reason for an edit, read off the edit itself. Where it is in doubt, the reason says less."""

from dataclasses import dataclass
from functools import cached_property

import regex

from paraphrase_engine.corrections.edits import Edit, Source
from paraphrase_engine.corrections.forms import are_derived, are_inflections, headwords
from paraphrase_engine.corrections.reasons import Reason
from paraphrase_engine.corrections.spelling import is_word, letters, look_alike
from paraphrase_engine.english.analysis import Token, analyse
from paraphrase_engine.english.articles import article_for
from paraphrase_engine.english.inflection import can_be, word_parses
from paraphrase_engine.english.vocabulary import frequency
from paraphrase_engine.english.word_classes import (
    ARTICLES,
    AUXILIARIES,
    BE,
    MODALS,
    PREPOSITIONS,
    UNCOUNTABLE,
    is_content,
    word_set,
)

_TAKE_THE_BASE_FORM = MODALS | word_set(
    "cannot can't couldn't won't wouldn't shouldn't don't doesn't didn't"
)
_SUBJECTS = word_set("i you he she it we they who")
_HAVE = word_set("have has had having haven't hasn't hadn't")
_AGREEING = [
    word_set(forms) for forms in ("am is are", "was were", "don't doesn't", "isn't aren't")
]
_PLURAL_POINTERS = {"this": "these", "that": "those"}
_FOR_PLURALS = {"much": "many", "less": "fewer"}
_KNOWN_TO_LEARNERS = 3
_RELATIVES = word_set("who which that what")
_ABBREVIATION = regex.compile(r"(?:\p{L}\.){2,}")
_PREPOSITIONS = PREPOSITIONS - {"as"}

# A reason's code, and the word that it names besides the old and the new.
Finding = tuple[str, str] | str | None


def _tags(key: str) -> set[str]:
    return {parse.tag for parse in word_parses(key)}


@dataclass(frozen=True)
class _Case:
    source: Source
    edit: Edit

    @cached_property
    def old(self) -> str:
        return self.source.old(self.edit).lower()

    @cached_property
    def new(self) -> str:
        return self.edit.text.lower()

    @property
    def before(self) -> str:
        return self.source.key(self.edit.first - 1)

    @property
    def after(self) -> str:
        return self.source.key(self.edit.stop)

    def written(self, place: int) -> str:
        """With all that is joined to it, as in "U.S."."""
        if not self.source.key(place):
            return ""
        token = self.source.tokens[place]
        abbreviation = _ABBREVIATION.match(self.source.text, token.span.start)
        return abbreviation[0] if abbreviation else token.text

    @cached_property
    def leader(self) -> str:
        """The word before, past any adverb: the "can" of "can also goes"."""
        earlier = reversed(self.source.tokens[: self.edit.first])
        return next((t.key for t in earlier if t.tag != "RB" and t.key != "not"), "")

    @cached_property
    def noun(self) -> Token | None:
        """The head of the noun phrase that follows."""
        head = None
        for token in self.source.tokens[self.edit.stop :]:
            if token.tag in ("NN", "NNS") and not token.clitic:
                head = token
            elif head or token.tag not in ("JJ", "RB"):
                break
        return head

    @cached_property
    def part_of_speech(self) -> str:
        """Of two forms of one word: "noun", "verb", or "" where they could be either."""
        shared = [p for p in ("noun", "verb") if can_be(self.old, p) and can_be(self.new, p)]
        if self.leader in _TAKE_THE_BASE_FORM | _SUBJECTS and "verb" in shared:
            return "verb"
        mended = analyse(self.source.edited([self.edit])).tokens
        tags = {each[self.edit.first].tag[:1] for each in (self.source.tokens, mended)}
        could_be_a_noun = "N" in tags and can_be(self.new, "noun")
        if shared == ["verb"] and could_be_a_noun and not can_be(self.old, "noun"):
            return "noun" if self.new in UNCOUNTABLE and tags == {"N"} else ""
        if len(shared) == 1 and self.new not in UNCOUNTABLE:
            return shared[0]
        return {"N": "noun", "V": "verb"}.get("".join(tags), "")


def _of_the_same_letters(case: _Case) -> Finding:
    old, new = case.old, case.new
    if old == new:
        if case.edit.text.islower():
            return "no_capital"
        return "opening" if case.source.opens(case.edit.first) and new != "i" else "capital"
    if old.count("'") != new.count("'"):
        return "apostrophe" if "'" in new else "no_apostrophe"
    if new.count("-") > old.count("-"):
        return "hyphen"
    if new.isalpha():
        return "one_word"
    return "two_words" if new.count(" ") > old.count(" ") else None


def _added(case: _Case) -> Finding:
    previous = case.written(case.edit.first - 1)
    if case.new == ",":
        return "comma", previous
    if case.new in ARTICLES and case.after.isalpha():
        return "missing_article", case.written(case.edit.stop)
    # Before a verb, "to" is no preposition.
    if case.new in _PREPOSITIONS and not (case.new == "to" and can_be(case.after, "verb")):
        return ("takes", previous) if previous.isalpha() else "missing"
    return "missing"


def _dropped(case: _Case) -> Finding:
    previous, noun = case.written(case.edit.first - 1), case.noun
    if case.old == ",":
        return "no_comma", previous
    if case.old in (case.before, case.after):
        return "repeated"
    if case.old in ("a", "an") and noun:
        if noun.key in UNCOUNTABLE:
            return "no_a", noun.text
        if _tags(noun.key) & {"NN", "NNS"} == {"NNS"}:
            return "no_a_with_plural", noun.text
    if case.old in ARTICLES and case.after.isalpha():
        return "no_article", case.written(case.edit.stop)
    if case.old in _PREPOSITIONS and not (case.old == "to" and can_be(case.after, "verb")):
        governs = case.edit.first and case.source.tokens[case.edit.first - 1].tag.startswith("V")
        return ("takes_no", previous) if governs and is_content(case.before) else "no_preposition"
    return "extra"


def _verb(case: _Case) -> Finding:
    old, new, leader = _tags(case.old), _tags(case.new), case.leader
    if "VB" in new and case.new not in ("am", "are") and leader in _TAKE_THE_BASE_FORM | {"to"}:
        return ("base_form", leader) if leader != "to" else "verb_form"
    if "VBG" in new:
        return ("ing_form", leader) if case.before in _PREPOSITIONS else "verb_form"
    if "VBN" in new and leader in _HAVE | BE:
        return "participle", leader
    has_a_subject = leader not in AUXILIARIES | _TAKE_THE_BASE_FORM | _PREPOSITIONS
    if not has_a_subject or "be" in (case.old, case.new):
        return "verb_form"
    if ("VBZ" in old and "VB" in new) or ("VBZ" in new and "VB" in old):
        return "agreement"
    if old & {"VB", "VBZ"} and "VBD" in new and ("VBN" not in new or leader in _SUBJECTS):
        return "past"
    return (
        "present" if "VBD" in old and new & {"VB", "VBZ"} and leader in _SUBJECTS else "verb_form"
    )


def _inflected(case: _Case) -> Finding:
    old, new = _tags(case.old), _tags(case.new)
    is_a_noun = case.part_of_speech == "noun" or not can_be(case.new, "verb")
    if case.new in UNCOUNTABLE and case.old in (f"{case.new}s", f"{case.new}es") and is_a_noun:
        return "no_plural", case.new
    if not is_word(case.old):
        lemma = min(headwords(case.old) & headwords(case.new))
        is_irregular = not case.new.startswith(lemma[:-1]) or case.new.endswith("ren")
        return ("irregular", lemma) if is_irregular else "spelling"
    if case.part_of_speech == "verb":
        return _verb(case)
    if case.part_of_speech == "noun" and "NNS" in new and "NNS" not in old:
        return "plural" if case.old in headwords(case.new) else "form"
    if case.part_of_speech == "noun" and "NNS" in old and "NNS" not in new:
        return "singular"
    return "form"


def _small_word(case: _Case) -> Finding:
    old, new, pair = case.old, case.new, {case.old, case.new}
    following = case.written(case.edit.stop)
    if pair == {"a", "an"} and following and article_for(following) == new:
        return new, following
    if pair <= ARTICLES:
        return "article"
    if pair <= _RELATIVES:
        return "usual"
    if pair <= _PREPOSITIONS:
        return "preposition"
    if any(pair <= forms for forms in _AGREEING):
        return "agreement"
    if _PLURAL_POINTERS.get(old) == new:
        return "plural_pointer"
    if _PLURAL_POINTERS.get(new) == old:
        return "singular_pointer"
    if _FOR_PLURALS.get(old) == new and case.noun and "NNS" in _tags(case.noun.key):
        return "many"
    if old in ("many", "few") and case.noun and headwords(case.noun.key) & UNCOUNTABLE:
        return "no_a", min(headwords(case.noun.key) & UNCOUNTABLE)
    return None


def _one_for_one(case: _Case) -> Finding:
    old, new = case.old, case.new
    if found := _small_word(case):
        return found
    if new == f"{old}'s":
        return "apostrophe"
    if are_inflections(old, new):
        return _inflected(case)
    if not is_word(old):
        return "spelling" if look_alike(old, new) else None
    if new == f"{old}ly" and can_be(old, "adjective") and can_be(new, "adverb"):
        return "adverb"
    if old == f"{new}ly" and can_be(new, "adjective") and can_be(old, "adverb"):
        return "adjective"
    if are_derived(old, new):
        return "form"
    if not look_alike(old, new):
        return None
    # The writer cannot have meant a word that they do not know.
    return "lookalike" if frequency(old) >= _KNOWN_TO_LEARNERS else "spelling"


def _several(case: _Case) -> Finding:
    old, new = case.old.split(), case.new.split()
    if sorted(old) == sorted(new):
        return "order"
    if not are_inflections(old[-1], new[-1]):
        return None
    helpers = {*old[:-1], *new[:-1]}
    if helpers <= {"more", "most"} and can_be(new[-1], "adjective"):
        return "comparison", min(headwords(old[-1]) & headwords(new[-1]))
    is_a_verb = can_be(old[-1], "verb") and can_be(new[-1], "verb")
    return "verb_form" if is_a_verb and helpers <= AUXILIARIES | MODALS | {"to"} else None


def diagnose(source: Source, edit: Edit) -> Reason:
    old, new = source.old(edit).lower().split(), edit.text.lower().split()
    if not edit.first and len(old) != len(new) and old[-1:] == new[-1:]:
        # The rest of it only moves the sentence's capital.
        edit = Edit(0, edit.stop - 1, " ".join(new[:-1]))
    case = _Case(source, edit)
    if not case.old:
        found = _added(case)
    elif not case.new:
        found = _dropped(case)
    elif letters(case.old) == letters(case.new):
        found = _of_the_same_letters(case)
    elif edit.stop - edit.first == 1 == len(edit.new):
        found = _one_for_one(case)
    else:
        found = _several(case)
    code, word = found if isinstance(found, tuple) else (found or "usual", "")
    return Reason(code, source.old(edit), edit.text, word)
