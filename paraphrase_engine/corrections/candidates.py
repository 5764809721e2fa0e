"""The quick pass's edits: what else could stand where the detector suspects a mistake."""

from collections.abc import Iterator, Sequence

from paraphrase_engine.corrections.detector import Fault
from paraphrase_engine.corrections.edits import Edit, Source
from paraphrase_engine.corrections.forms import forms_of
from paraphrase_engine.corrections.spelling import is_word, near_words
from paraphrase_engine.english.analysis import Token
from paraphrase_engine.english.articles import article_for, has_unknown_sound
from paraphrase_engine.english.inflection import inflect, word_parses
from paraphrase_engine.english.vocabulary import frequency
from paraphrase_engine.english.word_classes import (
    ARTICLES,
    AUXILIARIES,
    GOVERNED,
    PREPOSITIONS,
    word_set,
)

# Log-odds. A fault that is less likely than this is not looked into.
SUSPECT = -2.0
# The detector has seen few wrong verbs, and the gap tells them well.
_SUSPECT_VERB = -4.0
# Small words that learners take for each other.
FAMILIES = (
    GOVERNED - {"upon", "toward"} | word_set("during since than"),
    word_set("a an the"),
    word_set("this these"),
    word_set("that those"),
    word_set("much many"),
    word_set("less fewer"),
    word_set("who which that what"),
    word_set("other another others"),
    word_set("their there they're they"),
    word_set("your you you're"),
    word_set("to too"),
    word_set("then than"),
    word_set("no not"),
)
# Verbs that other languages divide differently, so that only their object tells which is right.
VERB_FAMILIES = tuple(
    each.split()
    for each in (
        "make do", "make take have give get", "say tell speak", "learn teach know", "rise raise",
        "borrow lend", "hear listen", "see look watch", "win earn gain", "bring take",
    )
)  # fmt: skip
OFTEN_MISSING = word_set("a an the to of in on for with at about is are be it that ,")
# Only these may come or go with nothing in their place. Any other word is the writer's meaning.
GRAMMAR_WORDS = (
    ARTICLES | AUXILIARIES | PREPOSITIONS | word_set("it they them there that who which and more ,")
)
_COMMON = 4


def _cased(text: str, like: str) -> str:
    if len(like) > 1 and like.isupper():
        return text.upper()
    return text[0].upper() + text[1:] if like[0].isupper() or text[:2] == "i'" else text


def other_verbs(token: Token, families: Sequence[Sequence[str]] = VERB_FAMILIES) -> list[str]:
    """Those of a verb's families, in its form."""
    tag = token.tag.replace("VBP", "VB")
    lemmas = {parse.lemma for parse in word_parses(token.key) if parse.tag == tag}
    others = [
        verb for each in families if lemmas & set(each) for verb in each if verb not in lemmas
    ]
    return [form for verb in others if tag.startswith("V") for form in inflect(verb, tag)]


def _other_words(token: Token, faults: Sequence[float]) -> Iterator[str]:
    key = token.key
    if not is_word(key):
        yield from forms_of(key)
        yield from near_words(key, 1 if len(key) < 4 else 2) or near_words(key, len(key) // 3)
        return
    if faults[Fault.ANY] > _SUSPECT_VERB:
        yield from other_verbs(token)
    if faults[Fault.FORM] > SUSPECT:
        yield from forms_of(key)
    if max(faults[Fault.SWAPPED], faults[Fault.MISSPELT]) > SUSPECT:
        yield from (word for family in FAMILIES if key in family for word in sorted(family))
        yield from (word for word in near_words(key, 1) if frequency(word) > _COMMON)


def _by_rule(source: Source, place: int) -> Iterator[Edit]:
    """Those that the text alone suggests."""
    token, following = source.tokens[place], source.key(place + 1)
    is_small = token.text.islower() and (token.host == "i" or source.opens(place))
    if is_small and is_word(token.key):
        yield Edit(place, place + 1, token.text.capitalize())
    if token.key in ("a", "an") and following.isalpha():
        word = source.tokens[place + 1].text
        if not has_unknown_sound(word) and article_for(word) != token.key:
            yield Edit(place, place + 1, _cased(article_for(word), token.text))


def rivals(
    source: Source, faults: Sequence[Sequence[float]], selected: range | None = None
) -> Iterator[list[Edit]]:
    """Groups of edits. Those of one group replace the same tokens."""
    for place, (token, its) in enumerate(zip(source.tokens, faults, strict=True)):
        if selected and not selected.start - 1 <= place <= selected.stop:
            continue
        yield from ([edit] for edit in _by_rule(source, place))
        if its[Fault.AFTER_A_GAP] > SUSPECT and not source.opens(place):
            yield [Edit(place, place, word) for word in sorted(OFTEN_MISSING)]
        is_extra = its[Fault.EXTRA] > SUSPECT and token.key in GRAMMAR_WORDS
        if place and (is_extra or token.key == source.key(place - 1)):
            yield [Edit(place, place + 1, "")]
        if not token.is_word:
            continue
        words = dict.fromkeys(word for word in _other_words(token, its) if word != token.key)
        yield [Edit(place, place + 1, _cased(word, token.text)) for word in words]
        whole = token.key + source.key(place + 1)
        is_split = its[Fault.ANY] > SUSPECT and source.key(place + 1).isalpha() and whole.isalpha()
        if is_split and is_word(whole) and frequency(whole) > _COMMON:
            yield [Edit(place, place + 2, _cased(whole, token.text))]
