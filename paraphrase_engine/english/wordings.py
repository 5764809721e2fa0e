"""A model-written thesaurus of the wordings that essays lean on, most of them of several words.

Each line of a file in thesaurus/ holds wordings that can stand for one another in some sentence,
the commonest first. Verbs, nouns and adjectives are in their dictionary forms. "~" stands for a
few words. Those after ">" are offered, but not looked up. One marked "*" is a learners' mistake,
which is looked up, but not offered.
"""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from paraphrase_engine.english.inflection import Parse, inflect, inflect_like, parses, word_parses
from paraphrase_engine.english.word_classes import (
    DETERMINERS,
    FUNCTION_WORDS,
    PARTICLES,
    PERSONS,
    POSSESSIVES,
    PREPOSITIONS,
)

SECTIONS = ("fixed", "verb", "noun", "adjective")
# The most words that "~" stands for.
LONGEST_GAP = 5
_LINKS = PREPOSITIONS | PARTICLES
Line = tuple[str, ...]


class Wording(NamedTuple):
    key: str
    line: Line
    # In its line, from 0.
    place: int
    # The line has other words between the verb and its object.
    is_loose: bool = False


class _VerbAndObject(NamedTuple):
    """ "play", "a key", "role", "in"."""

    verb: str
    middle: str
    noun: str
    link: str

    @classmethod
    def of(cls, key: str) -> "_VerbAndObject | None":
        words = ["a" if word == "an" else word for word in key.split()]
        link = words.pop() if words[-1] in _LINKS else ""
        start = next((n for n, word in enumerate(words) if n and word not in _LINKS), 0)
        middle = words[start:-1]
        if not start or (set(middle) & FUNCTION_WORDS) - DETERMINERS:
            return None
        return cls(" ".join(words[:start]), " ".join(middle), words[-1], link)


def lines_of(section: str) -> list[str]:
    path = files(__package__).joinpath("thesaurus", f"{section}.txt")
    return path.read_text(encoding="utf-8").splitlines()


@cache
def _index() -> dict[tuple[str, ...], list[tuple[Line, str]]]:
    """Each line with the member that leads to it, by section and by what is known of that."""
    index: dict[tuple[str, ...], list[tuple[Line, str]]] = defaultdict(list)
    for section, text in ((each, text) for each in SECTIONS for text in lines_of(each)):
        line = tuple(each for each in text.replace(" > ", ", ").split(", ") if each[0] != "*")
        # A writer also selects "able to" without its verb.
        states = tuple(each.removeprefix("be ") for each in line if each.startswith("be "))
        for member in text.partition(" > ")[0].replace("*", "").split(", "):
            head, gap, _ = member.partition(" ~ ")
            index["frame" if gap else section, head].append((line, member))
            if member.startswith("be ") and not gap:
                index["fixed", member.removeprefix("be ")].append((states, member))
            if section == "verb" and not gap and (parts := _VerbAndObject.of(member)):
                index["object", parts.verb, parts.noun, parts.link].append((line, member))
    return dict(index)


def wordings_like(key: str, tags: Container[str] = ()) -> list[Wording]:
    """In the form that `key` has; with `tags`, in those of its forms only."""
    found = [*_as_listed(key, tags), *_for_other_owners(key, tags), *_with_its_own_middle(key)]
    return [each for each in found if each.key != key]


def _as_listed(key: str, tags: Container[str]) -> Iterator[Wording]:
    forms = dict.fromkeys([*parses(key), Parse(key, "JJ"), Parse(key, "NN")])
    found = [(line, "JJ") for line, _ in _index().get(("fixed", key), ())]
    found += [
        (line, form.tag)
        for form in forms
        if not tags or form.tag in tags or form not in parses(key)
        for line, _ in _index().get((form.part_of_speech, form.lemma), ())
    ]
    for line, tag in found:
        for place, member in enumerate(line):
            yield from (Wording(form, line, place) for form in inflect(member, tag))


def _for_other_owners(key: str, tags: Container[str]) -> Iterator[Wording]:
    """What is listed for "do my best" serves "do their best", unless it has an "I" or a "me"."""
    if owner := next((word for word in key.split()[:-1] if word in POSSESSIVES), ""):
        for other in sorted(POSSESSIVES - {owner}):
            for found in _as_listed(_replaced(key, owner, other), tags):
                if PERSONS.keys() & found.key.split() <= {other}:
                    yield found._replace(key=_replaced(found.key, other, owner))


def _replaced(key: str, old: str, new: str) -> str:
    return " ".join(new if word == old else word for word in key.split())


def _with_its_own_middle(key: str) -> Iterator[Wording]:
    """What is listed for "solve a problem" serves "solved many such problems"."""
    if not (own := _VerbAndObject.of(key)):
        return
    verbs = [each for each in parses(own.verb) if each.part_of_speech == "verb"]
    number = next((each.tag for each in word_parses(own.noun) if each.tag in ("NN", "NNS")), "")
    nouns = {own.noun, *inflect_like(own.noun, "NN"), *inflect_like(own.noun, "NNS")}
    for (lemma, tag), noun in ((verb, noun) for verb in verbs for noun in sorted(nouns) if number):
        for line, member in _index().get(("object", lemma, noun, own.link), ()):
            listed = _VerbAndObject.of(member)
            for place, other in enumerate(map(_VerbAndObject.of, line)):
                if listed and other and other.middle == listed.middle:
                    for verb in inflect(other.verb, tag):
                        for its_object in inflect_like(other.noun, number):
                            words = filter(None, (verb, own.middle, its_object, other.link))
                            yield Wording(" ".join(words), line, place, is_loose=True)


def reframings(words: Sequence[str]) -> Iterator[tuple[int, Wording]]:
    """For words that start as "spent an hour on" does: 4, and "devoted an hour to"."""
    for parse in (each for each in parses(words[0]) if each.part_of_speech == "verb"):
        for line, member in _index().get(("frame", parse.lemma), ()):
            if (link := member.partition(" ~ ")[2]) in words[2 : LONGEST_GAP + 2]:
                end = words.index(link, 2)
                for place, (verb, _, other) in enumerate(each.partition(" ~ ") for each in line):
                    for form in inflect(verb, parse.tag) if verb != parse.lemma else ():
                        yield end + 1, Wording(" ".join([form, *words[1:end], other]), line, place)
