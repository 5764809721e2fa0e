"""Counting what the library's sentences have in a frame such as "depend _"."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from paraphrase_engine.english.inflection import TAGS, other_forms, word_parses
from paraphrase_engine.english.spans import Span
from paraphrase_engine.english.word_classes import AUXILIARIES, BE
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.library.records import Example, Register
from paraphrase_engine.library.source import Source, any_of, one_word_apart
from paraphrase_engine.phrases.evidence.memory import remembered
from paraphrase_engine.word_choice.queries import GAP

# For each option. Where more match, the counts are scaled up from these.
SENTENCES_READ = 4000
_LEAST_OF_A_SOURCE = 300
_EXAMPLES_KEPT_OF_A_SOURCE = 4
_ANY_WORD = r"([a-z]+(?:['-][a-z]+)*)"


@dataclass
class Tally:
    sentences: float = 0
    # Not every sentence was read.
    estimated: bool = False
    examples: list[Example] = field(default_factory=list)

    def add(self, other: "Tally") -> None:
        self.sentences += other.sentences
        self.estimated |= other.estimated
        self.examples += other.examples


@dataclass(frozen=True)
class Frame:
    """The words on either side of those in question, as keys."""

    left: str
    right: str

    def around(self, words: str) -> str:
        return " ".join(filter(None, (self.left, words, self.right)))


@remembered
def verb_forms(library: Library, word: str) -> tuple[str, ...]:
    """The lemma first. None for a word that is mostly something else: "research", "interested"."""
    verbs = [each for each in word_parses(word) if each.part_of_speech == "verb"]
    if not verbs or word in BE:
        return ()
    as_verb = sum(each.count for each in library.senses(verbs[0].lemma, "verb"))
    parses = {each.part_of_speech: each.lemma for each in word_parses(word)}
    uses = {
        part: sum(each.count for each in library.senses(parses.get(part, word), part))
        for part in TAGS
    }
    # Most uses of a verb are not of its participle.
    uses["adjective"] *= 1 if word == verbs[0].lemma else len(TAGS["verb"])
    if uses["noun"] + uses["adjective"] + uses["adverb"] > as_verb:
        return ()
    return tuple(other_forms(verbs[0]))


def _in_every_tense(library: Library, phrase: str) -> list[list[str]]:
    """The forms that each word may take: one verb takes all of its own."""
    words = phrase.split()
    forms = [[word] for word in words]
    verbs = [n for n, word in enumerate(words) if word != GAP and verb_forms(library, word)]
    for n in sorted(verbs, key=lambda n: words[n] in AUXILIARIES)[:1]:
        forms[n] = list(dict.fromkeys([words[n], *verb_forms(library, words[n])]))
    return forms


def _phrases(forms: Sequence[Sequence[str]]) -> list[str]:
    phrases = [""]
    for choices in forms:
        phrases = [f"{so_far} {word}".strip() for so_far in phrases for word in choices]
    return phrases


def _index_query(forms: list[list[str]]) -> str:
    if [GAP] not in forms:
        return any_of(_phrases(forms))
    gap = forms.index([GAP])
    left, right = _phrases(forms[:gap]), _phrases(forms[gap + 1 :])
    return one_word_apart(left, right) if left[0] and right[0] else any_of(max(left, right))


def _pattern(forms: list[list[str]]) -> re.Pattern[str]:
    """Unlike the index, it minds punctuation: "depends, of course" has no "depends of"."""
    words = (_ANY_WORD if f == [GAP] else f"(?:{'|'.join(map(re.escape, f))})" for f in forms)
    return re.compile(rf"(?<![\w'-]){' '.join(words)}(?![\w'-])", re.IGNORECASE)


def tally(library: Library, frame: Frame, options: Sequence[str]) -> dict[str, Tally]:
    """By option; or for one with a gap, by the words that fill it."""
    forms = {option: _in_every_tense(library, frame.around(option)) for option in options}
    patterns = {option: _pattern(its_forms) for option, its_forms in forms.items()}
    found: dict[str, Tally] = defaultdict(Tally, {o: Tally() for o in options if GAP not in o})
    all_words = sum(source.words for source in library.counted)
    for option in options:
        if forms[option] in ([], [[GAP]]):
            continue
        # "discuss about" is no case of plain "discuss".
        longer = [patterns[other] for other in options if len(forms[other]) > len(forms[option])]
        query = _index_query(forms[option])
        for source in library.counted:
            limit = max(_LEAST_OF_A_SOURCE, SENTENCES_READ * source.words // all_words)
            for filler, its in _read(source, query, limit, patterns[option], longer).items():
                found[option.replace(GAP, filler)].add(its)
    return dict(found)


def _read(
    source: Source, query: str, limit: int, pattern: re.Pattern[str], longer: list[re.Pattern[str]]
) -> dict[str, Tally]:
    rows = list(source.sentences(query, limit))
    worth = source.count(query) / limit if len(rows) == limit else 1
    found: dict[str, Tally] = defaultdict(Tally)
    for text, citation, _ in rows:
        match = pattern.search(text)
        if not match or any(each.search(text) for each in longer):
            continue
        filler = match[1] if pattern.groups else ""
        if filler[:1].isupper() and match.start(1) and filler != "I":  # A name.
            continue
        its = found[filler.lower()]
        its.sentences += worth
        its.estimated = worth > 1
        if len(its.examples) < _EXAMPLES_KEPT_OF_A_SOURCE and source.register != Register.SPEECH:
            credit = citation or source.description.title
            its.examples.append(
                Example(text, Span(*match.span()), credit, source.name, register=source.register)
            )
    return found
