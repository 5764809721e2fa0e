"""How far a rewrite strays from its sentence, judged by the retrieved concepts."""

import networkx as nx

from paraphrase_engine.english.analysis import analyse
from paraphrase_engine.english.inflection import lemmas
from paraphrase_engine.library.lookup import Library

STEM_LETTERS = 5
ALWAYS_ALLOWED = 3
ALLOWED_SHARE = 0.45


def _stems(text: str) -> set[str]:
    return {word.lemma[:STEM_LETTERS] for word in analyse(text).content_words}


def strays(source: str, rewrite: str, found: nx.DiGraph) -> tuple[int, int]:
    """How many content words were dropped, and how many added, with no concept to link them."""
    before, after = _stems(source), _stems(rewrite)
    dropped, added = before - after, after - before
    for linked, hop in found.nodes(data="hop"):
        if hop == 0 and (replaced := _stems(linked) - after):
            for other in map(_stems, nx.descendants(found, linked)):
                if other <= after and other - before:
                    dropped, added = dropped - replaced, added - other
    return len(dropped), len(added)


def strays_allowed(source: str) -> float:
    """An entailment model lets a plausible addition, or the loss of a clause, go by."""
    return max(ALWAYS_ALLOWED, ALLOWED_SHARE * len(_stems(source)))


def brings_an_opposite(source: str, rewrite: str, library: Library) -> bool:
    """Whether a word has given way to its antonym."""
    before, after = (
        {lemma for word in analyse(text).content_words for lemma in lemmas(word.host)}
        for text in (source, rewrite)
    )
    return any((after - before) & set(library.related(word, "antonym")) for word in before - after)
