"""A phrase's syntactic type, for SBP. It is read off the tags, since there is no parser.

As in Callison-Burch (2008), a phrase that is no whole constituent is named by the one that it
begins and what it lacks on the right: "depend on" is VP/NP.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from paraphrase_engine.english.spans import TOKEN, split_clitic
from paraphrase_engine.english.tagger import corpus_tags
from paraphrase_engine.phrases.slot import Slot

# The tagger looks two tags back, so further words would only cost time.
_REACH = 4
# A phrase without a sentence has the type that it gets alone, as a verb, and after an article.
_FRAMES = [("", "", ""), ("they can ", " it", "VP"), ("the ", " is", "N"), ("a ", " one", "ADJP")]

# One letter for each class of the British National Corpus's tags, by the start of the tag.
_CLASSES = {
    "VM0": "m", "V": "v", "TO0": "t", "PR": "p", "AVP": "u", "CJC": "k", "CJ": "c",
    "AT0": "a", "DPS": "a", "D": "d", "CRD": "d", "ORD": "j", "AJ": "j", "AV": "r", "XX0": "r",
    "PN": "o", "EX0": "o", "N": "n", "UNC": "n", "ZZ0": "n", "POS": "a",
}  # fmt: skip
# The first that matches at the start. A group marks the word whose inflection counts.
_CATEGORIES = [
    ("S", r"[adjr]*[no]+r*[mv]"),
    ("VP", r"r*([mv])"),
    ("VP", r"r*(t)"),
    ("PP", r"[ru]*p|c[^mv]*[pn]$"),
    ("SBAR", r"r*c"),
    ("NP", r"r*[ado]"),
    ("N", r"[jrk]*n*(n)(?![adnou])"),
    ("ADJP", r"r*(j)"),
    ("ADVP", r"[ru]+$"),
]
_LACKS = [("NP", r"[pd]$"), ("N", r"a$|[ad][jr]*j$"), ("VP", r"[tm]r*$"), ("S", r"c$")]
_OPENS_AN_OBJECT = re.compile(r"[adon]|r*j+n")
_MAY_TAKE_AN_OBJECT = re.compile(r"vu?$")
# A tagger cannot tell an infinitive from a present tense, nor often a past from a participle.
_VERB_FORMS = {
    "I": "base",
    "B": "base",
    "0": "base",
    "Z": "s",
    "D": "past",
    "N": "past",
    "G": "ing",
}


class SyntacticType(NamedTuple):
    category: str
    inflection: str = ""
    lacks: str = ""


def types_in(slot: Slot, phrase: str) -> set[SyntacticType]:
    """Those that the phrase can have in the slot's place. None, if it is a fragment."""
    if not slot.bare:
        near = slot.within(_REACH)
        return _types(near.before, phrase, near.after)
    return {
        each
        for before, after, category in _FRAMES
        for each in _types(before, phrase, after)
        if category in ("", each.category)
    }


def _types(before: str, phrase: str, after: str) -> set[SyntacticType]:
    left, own, right = map(_tokens, (before, phrase, after))
    tags = corpus_tags([*left, *own, *right])[len(left) :]
    tags, following = tags[: len(own)], _letters(tags[len(own) :])
    letters = _letters(tags)
    lacks = [next((name for name, end in _LACKS if re.search(end, letters)), "")]
    if _MAY_TAKE_AN_OBJECT.search(letters):
        lacks = ["NP" if _OPENS_AN_OBJECT.match(following) else ""] if right else ["", "NP"]
    for category, start in _CATEGORIES:
        if match := re.match(start, letters):
            inflection = _inflection(tags[match.start(1)]) if match.lastindex else ""
            return {SyntacticType(category, inflection, each) for each in lacks}
    return set()


def _tokens(text: str) -> list[str]:
    return [piece for token in TOKEN.findall(text) for piece in split_clitic(token) if piece]


def _letters(tags: Sequence[str]) -> str:
    return "".join(
        next((letter for start, letter in _CLASSES.items() if tag.startswith(start)), "-")
        for tag in tags
    )


def _inflection(tag: str) -> str:
    if tag.startswith("V"):
        return _VERB_FORMS[tag[2]]
    return {"NN2": "plural", "AJC": "comparative", "AJS": "superlative", "TO0": "to"}.get(tag, "")
