"""A small thesaurus of the wordings that essays lean on, many of them of several words."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from paraphrase_engine.english.inflection import Parse, inflect, parses

# The most words that "~" stands for.
LONGEST_GAP = 5
Group = tuple[str, ...]


class Wording(NamedTuple):
    key: str
    # In its line, from 0.
    place: int
    # How many lines the phrase that was asked about has.
    senses: int


@cache
def _groups() -> dict[tuple[str, str], list[Group]]:
    """By section and member. A member with a gap is found by the words before it."""
    text = files(__package__).joinpath("wordings.txt").read_text(encoding="utf-8")
    groups, section = defaultdict(list), ""
    for line in (line for line in text.splitlines() if line and not line.startswith("#")):
        if line.startswith("["):
            section = line.strip("[]")
            continue
        group = tuple(line.replace(" > ", ", ").split(", "))
        for member in line.partition(" > ")[0].split(", "):
            head, gap, _ = member.partition(" ~ ")
            groups["frame" if gap else section, head].append(group)
        # A writer also selects "able to" without its verb.
        states = tuple(each.removeprefix("be ") for each in group if each.startswith("be "))
        for member in states:
            groups["fixed", member].append(states)
    return dict(groups)


def wordings_like(key: str, tags: Container[str] = ()) -> list[Wording]:
    """In the form that `key` has; with `tags`, in those of its forms only."""
    forms = dict.fromkeys([*parses(key), Parse(key, "JJ"), Parse(key, "NN")])
    found = [(group, "JJ") for group in _groups().get(("fixed", key), ())]
    found += [
        (group, form.tag)
        for form in forms
        if not tags or form.tag in tags or form not in parses(key)
        for group in _groups().get((form.part_of_speech, form.lemma), ())
    ]
    senses = len({group for group, _ in found})
    return [
        Wording(wording, place, senses)
        for group, tag in found
        for place, member in enumerate(group)
        for wording in inflect(member, tag)
        if wording != key
    ]


def reframings(words: Sequence[str]) -> Iterator[tuple[int, Wording]]:
    """For words that start as "spent an hour on" does: 4, and "devoted an hour to"."""
    for parse in (each for each in parses(words[0]) if each.part_of_speech == "verb"):
        for group in _groups().get(("frame", parse.lemma), ()):
            frames = [member.split(" ~ ") for member in group]
            link = next(own for verb, own in frames if verb == parse.lemma)
            if link in words[2 : LONGEST_GAP + 2]:
                end = words.index(link, 2)
                for place, (verb, other) in enumerate(frames):
                    for form in inflect(verb, parse.tag) if verb != parse.lemma else ():
                        yield end + 1, Wording(" ".join([form, *words[1:end], other]), place, 1)
