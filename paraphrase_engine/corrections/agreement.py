"""A correction beside an uncountable noun mends its determiner too, or it would leave a mistake."""

from dataclasses import replace

from paraphrase_engine.corrections.diagnosis import diagnose
from paraphrase_engine.corrections.edits import Edit
from paraphrase_engine.corrections.placement import Judged
from paraphrase_engine.corrections.screen import Screen
from paraphrase_engine.english.inflection import can_be

_FOR_UNCOUNTABLES = {
    "many": "a lot of", "few": "little", "fewer": "less", "several": "some", "these": "this",
    "those": "that",
}  # fmt: skip
_BEFORE_MUCH = ("how", "so", "too", "as", "not")


def with_its_determiner(screen: Screen, judged: Judged) -> Judged:
    return _after_the_verb(screen, _before_the_noun(screen, judged))


def _after_the_verb(screen: Screen, judged: Judged) -> Judged:
    """As "make a research" becomes "do research"."""
    source, edit = screen.source, judged.edit
    is_a_verb = judged.reason.code == "usual" and can_be(edit.text.lower(), "verb")
    if not is_a_verb or source.key(edit.stop) not in ("a", "an"):
        return judged
    dropped = diagnose(source, Edit(edit.stop, edit.stop + 1, ""))
    if dropped.code != "no_a" or not screen.may_touch(edit.first, edit.stop + 1):
        return judged
    return replace(judged, edit=replace(edit, stop=edit.stop + 1))


def _before_the_noun(screen: Screen, judged: Judged) -> Judged:
    """As "many informations" becomes "a lot of information"."""
    source, edit = screen.source, judged.edit
    place = edit.first - 1
    while place > 0 and source.tokens[place].tag == "JJ":
        place -= 1
    key = source.key(place)
    is_due = judged.reason.code == "no_plural" and key in _FOR_UNCOUNTABLES
    if not is_due or not screen.may_touch(place, edit.stop):
        return judged
    is_much = key == "many" and source.key(place - 1) in _BEFORE_MUCH
    word = "much" if is_much else _FOR_UNCOUNTABLES[key]
    word = word.capitalize() if source.tokens[place].text.istitle() else word
    both = source.edited([Edit(place, place + 1, word), edit], place, edit.stop)
    return replace(judged, edit=Edit(place, edit.stop, both))
