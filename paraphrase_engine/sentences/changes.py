"""A rewrite as the writer sees it: in their typography, with what changed and why."""

from collections import Counter
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import groupby

import networkx as nx
import regex

from paraphrase_engine.corrections.answers import Correction, corrected
from paraphrase_engine.corrections.spelling import are_variants
from paraphrase_engine.english.inflection import lemmas
from paraphrase_engine.english.spans import WORD, Span, phrase_key, plain, word_spans


@dataclass(frozen=True)
class Piece:
    text: str
    changed: bool = False
    # For a concept from the graph: the writer's word, then any concept between, then this one.
    path: tuple[str, ...] = ()
    # A piece without text stands for a run of the writer's words that the rewrite does not have.
    removed: str = ""


@dataclass(frozen=True)
class Rewrite:
    text: str
    pieces: tuple[Piece, ...]
    # How many tokens the gate took from the vocabulary, the one-hop and the two-hop graph.
    gate_counts: tuple[int, ...]
    # If there are any, this is no paraphrase, but the writer's own sentence with these made.
    corrections: tuple[Correction, ...] = ()
    doubtful: bool = False


def in_typography_of(source: str, rewrite: str) -> str:
    """The models read plain text, so bring back the writer's "m²", "½" and curly quotes."""
    written = {plain(word): word for word in WORD.findall(source) if plain(word) != word}
    for simple, word in written.items():
        if simple not in WORD.findall(source):
            rewrite = regex.sub(rf"(?<!\w){regex.escape(simple)}(?!\w)", word, rewrite)
    if "“" in source:
        rewrite = regex.sub(r'"([^"]*)"', r"“\1”", rewrite)
    if "‘" in source:
        rewrite = regex.sub(r"(?<!\w)'(?=\w)", "‘", rewrite)
    return rewrite.replace("'", "’") if "’" in source else rewrite


def in_spelling_of(source: str, rewrite: str) -> str:
    """The models turn "colour" into "color", which is no new wording."""
    own = set(WORD.findall(source))

    def as_written(match: regex.Match) -> str:
        word = match[0]
        others = () if word in own else sorted(own)
        return next((each for each in others if are_variants(each, word)), word)

    return WORD.sub(as_written, rewrite)


def _paths(concept: str, concepts: nx.DiGraph) -> list[tuple[str, ...]]:
    origins = list(concepts.predecessors(concept))
    return [(*path, concept) for each in origins for path in _paths(each, concepts)] or [(concept,)]


def _removed(source: str, kept: list[bool], dropped: Counter[str]) -> list[Piece]:
    """A word that has only moved is not removed."""
    spans, left, gone = word_spans(source), dropped.copy(), []
    for span, in_place in zip(spans, kept, strict=True):
        word = phrase_key(span.of(source))
        gone.append(not in_place and left[word] > 0)
        left[word] -= gone[-1]
    runs = (list(run) for is_gone, run in groupby(range(len(spans)), gone.__getitem__) if is_gone)
    return [Piece("", removed=source[spans[run[0]].start : spans[run[-1]].end]) for run in runs]


def mark_changes(source: str, rewrite: str, concepts: nx.DiGraph) -> tuple[Piece, ...]:
    spans = word_spans(rewrite)
    old = [phrase_key(span.of(source)) for span in word_spans(source)]
    new = [phrase_key(span.of(rewrite)) for span in spans]
    kept, changed = [False] * len(old), [True] * len(new)
    for block in SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks():
        kept[block.a : block.a + block.size] = [True] * block.size
        changed[block.b : block.b + block.size] = [False] * block.size
    dropped = Counter(old) - Counter(new)
    known = {lemma for word in old for lemma in lemmas(word)}

    def concept_at(start: int) -> tuple[int, tuple[str, ...]]:
        """The longest retrieved concept here that stands for a word the rewrite dropped."""
        for end in range(len(new), start, -1):
            name = " ".join(new[start:end])
            if name in concepts and any(lemmas(word)[-1] not in known for word in new[start:end]):
                for path in _paths(name, concepts):
                    if len(path) > 1 and dropped.keys() & phrase_key(path[0]).split():
                        return end, path
        return start + 1, ()

    marked: list[tuple[Span, tuple[str, ...]]] = []
    place, joins = 0, False
    while place < len(new):
        end, path = concept_at(place) if changed[place] else (place + 1, ())
        if changed[place]:
            start = marked.pop()[0].start if joins and not path else spans[place].start
            marked.append((Span(start, spans[end - 1].end), path))
        place, joins = end, changed[place] and not path
    pieces, done = [], 0
    for span, path in marked:
        pieces += [Piece(rewrite[done : span.start]), Piece(span.of(rewrite), True, path)]
        done = span.end
    pieces.append(Piece(rewrite[done:]))
    return (*(piece for piece in pieces if piece.text), *_removed(source, kept, dropped))


def corrected_version(sentence: str, corrections: tuple[Correction, ...]) -> Rewrite:
    pieces, done = [], 0
    for each in corrections:
        pieces += [Piece(sentence[done : each.span.start]), Piece(each.replacement, True)]
        done = each.span.end
    kept = tuple(piece for piece in (*pieces, Piece(sentence[done:])) if piece.text)
    return Rewrite(corrected(sentence, corrections), kept, (), corrections)
