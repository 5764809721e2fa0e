"""Examples that are made by rule: from written patterns, and by spoiling usable rewrites.

A pattern is a model-written sentence with choices. In "{most|the majority of|!many|?much}" the
first is the source's, "!" marks one that shifts the meaning, and "?" one that is bad English.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest
from pathlib import Path
from random import Random

import regex

from paraphrase_engine.corrections.edits import Edit, Source
from paraphrase_engine.english.spans import TOKEN
from paraphrase_engine.english.word_classes import MODALS
from paraphrase_engine.lines import read_lines
from paraphrase_engine.sentences.guard.pairs import Pair
from paraphrase_engine.training.corrections.corruptions import corrupt
from paraphrase_engine.training.corrections.texts import digest
from paraphrase_engine.training.rewrites.examples import Example

PATTERNS = Path(__file__).with_name("patterns.txt")
MOST_SPOILT = 300
_CHOICES = regex.compile(r"\{(.*?)\}")


def _tidy(text: str) -> str:
    text = regex.sub(r"^[ ,]+| (?=[ ,.?])", "", text)
    return text[:1].upper() + text[1:]


def _filled(texts: Sequence[str], choices: Sequence[str]) -> tuple[str, dict[str, set[int]]]:
    """The sentence, and the tokens that each kind of faulty choice covers."""
    sentence, faults = "", {"!": set[int](), "?": set[int]()}
    for text, choice in zip_longest(texts, choices, fillvalue=""):
        start = len(TOKEN.findall(_tidy(sentence + text)))
        sentence += text + choice.lstrip("!?")
        if choice[:1] in faults:
            faults[choice[0]] |= {start, *range(start, len(TOKEN.findall(_tidy(sentence))))}
    return _tidy(sentence), faults


def from_patterns(random: Random) -> Iterator[Example]:
    """Each faulty choice is used once, among good ones. Two more versions have no fault."""
    for _, line in read_lines(PATTERNS):
        parts = _CHOICES.split(line)
        texts, slots = parts[::2], [part.split("|") for part in parts[1::2]]
        source, _ = _filled(texts, [slot[0] for slot in slots])
        good = [[each for each in slot if not each.startswith(("!", "?"))] for slot in slots]
        bad = [
            (n, each) for n, slot in enumerate(slots) for each in slot[1:] if each not in good[n]
        ]
        random.shuffle(bad)
        versions: list[dict[int, str]] = [{}, {}]
        for number, choice in bad:
            # Two faults that lie apart can share a version, since each is judged by itself.
            last = versions[-1]
            if len(last) == 1 and abs(min(last) - number) > 1:
                last[number] = choice
            else:
                versions.append({number: choice})
        for faulty in versions:
            choices = [
                faulty.get(n) or random.choice(each + each[1:] * 2) for n, each in enumerate(good)
            ]
            rewrite, faults = _filled(texts, choices)
            if rewrite != source:
                shifts, mistakes = (tuple(sorted(faults[kind])) for kind in "!?")
                yield Example(Pair(source, rewrite), shifts, mistakes)


def _with_a_loss(text: Source, random: Random) -> tuple[Edit, ...]:
    """Drops an adverb, an adjective or a modal, which is how hedges, amounts and times are lost."""
    places = [
        n
        for n, (token, following) in enumerate(pairwise(text.tokens))
        if token.tag == "RB"
        or token.key in MODALS
        or (token.tag.startswith("JJ") and following.tag == "NNS")
    ]
    return tuple(Edit(n, n + 1, "") for n in random.sample(places, min(1, len(places))))


def _with_a_swap(text: Source, random: Random) -> tuple[Edit, ...]:
    """Two nouns with a verb between them change places."""
    nouns = [n for n, token in enumerate(text.tokens) if token.tag in ("NN", "NNS")]
    options = [
        (Edit(a, a + 1, text.key(b)), Edit(b, b + 1, text.key(a)))
        for a, b in pairwise(nouns)
        if text.tokens[a].tag == text.tokens[b].tag and text.key(a) != text.key(b)
        if any(token.tag.startswith("V") for token in text.tokens[a:b])
    ]
    return random.choice(options) if options else ()


def spoilt(example: Example, random: Random) -> Example | None:
    """A usable rewrite with a loss, swapped roles, or a wrong preposition, article or form."""
    source, text = example.pair.source, Source.of(example.pair.rewrite)
    spoil = random.choice((_with_a_loss, _with_a_loss, _with_a_swap, None, None))
    if spoil and (edits := spoil(text, random)):
        return Example(Pair(source, _tidy(text.edited(edits))), tuple(e.first for e in edits))
    corrupted = corrupt(text.text, random)
    places = tuple(edit.first for edit in corrupted.mends)
    return Example(Pair(source, corrupted.text), mistakes=places) if places else None


def made_by_rule(labelled: Sequence[Example]) -> list[Example]:
    usable = sorted((e for e in labelled if e.is_usable), key=lambda e: digest(e.pair.rewrite))
    spoilt_ones = (spoilt(each, Random(each.pair.rewrite)) for each in usable[:MOST_SPOILT])
    return [*from_patterns(Random(0)), *filter(None, spoilt_ones)]
