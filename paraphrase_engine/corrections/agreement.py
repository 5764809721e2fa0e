"""A noun that loses its plural takes its determiner along: "many informations" is one mistake."""

from dataclasses import replace

from paraphrase_engine.corrections.edits import Edit
from paraphrase_engine.corrections.placement import Judged
from paraphrase_engine.corrections.screen import Screen

_FOR_UNCOUNTABLES = {
    "many": "a lot of", "few": "little", "fewer": "less", "several": "some", "these": "this",
    "those": "that",
}  # fmt: skip
_BEFORE_MUCH = ("how", "so", "too", "as", "not")


def with_its_determiner(screen: Screen, judged: Judged) -> Judged:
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
