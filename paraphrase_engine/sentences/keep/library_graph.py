"""The default knowledge graph: WordNet, the library's paraphrases, and ConceptNet if loaded."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from paraphrase_engine.english.inflection import inflect, lemmas, parses
from paraphrase_engine.english.offensive import is_offensive
from paraphrase_engine.english.vocabulary import frequency
from paraphrase_engine.english.word_classes import is_content
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.sentences.keep.retrieval import MAX_CONCEPT_WORDS, Edge

SYNONYM, PARAPHRASE, BOTH, RELATED = RELATIONS = ("synonym", "paraphrase", "both", "related")
# Rarer words than this (one in a million) are no help to a learner, and are often not English.
LEAST_ZIPF = 3.0
SENSES = 3
PARAPHRASES = 20
CONCEPTNET_RELATIONS = {"Synonym": SYNONYM} | dict.fromkeys(
    ("SimilarTo", "MannerOf", "IsA", "DerivedFrom", "DefinedAs", "RelatedTo"), RELATED
)


class LibraryGraph:
    """Neighbours come in the concept's own tense and number, ready to be written in its place."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self.neighbours = lru_cache(maxsize=5000)(self._neighbours)

    def _wordnet(self, concept: str) -> Iterator[tuple[str, str, float]]:
        for parse in parses(concept):
            senses = self.library.senses(parse.lemma, parse.part_of_speech)
            for rank, sense in enumerate(senses[:SENSES], 1):
                weight = (0.04 if sense.count else 0.01) / rank
                close = (*sense.related.get("similar", ()), *sense.related.get("hypernym", ()))
                for relation, words, share in ((SYNONYM, sense.synonyms, 1), (RELATED, close, 0.1)):
                    for word in words:
                        for form in inflect(word, parse.tag)[:1]:
                            yield relation, form, weight * share

    def _candidates(self, concept: str) -> Iterator[tuple[str, str, float]]:
        for phrase, weight in islice(self.library.paraphrases(concept).items(), PARAPHRASES):
            yield PARAPHRASE, phrase, weight
        yield from self._wordnet(concept)
        for edge in self.library.neighbours(concept, PARAPHRASES):
            if relation := CONCEPTNET_RELATIONS.get(edge.relation):
                yield relation, edge.concept, 0.02 if relation == SYNONYM else 0.002

    def _neighbours(self, concept: str) -> Sequence[Edge]:
        weights: dict[str, float] = defaultdict(float)
        relations: dict[str, set[str]] = defaultdict(set)
        for relation, phrase, weight in self._candidates(concept):
            weights[phrase] += weight
            relations[phrase].add(relation)
        if not weights:
            return []
        own = _stems(concept)
        opposites = {word for stem in own for word in self.library.related(stem, "antonym")}
        return [
            Edge(_strongest(relations[phrase]), phrase)
            for phrase in sorted(weights, key=lambda phrase: -weights[phrase])
            if _stems(phrase) - own
            and not own <= _stems(phrase)
            and not _stems(phrase) & opposites
            and self._is_fit(phrase)
        ]

    def _is_fit(self, phrase: str) -> bool:
        words = phrase.split()
        return (
            len(words) <= MAX_CONCEPT_WORDS
            and is_content(words[0])
            and all(word.isalpha() and frequency(word) >= LEAST_ZIPF for word in words)
            and not is_offensive(phrase)
            and not self.library.is_blocked(phrase)
        )


def _stems(phrase: str) -> set[str]:
    return {lemma for word in phrase.split() if is_content(word) for lemma in lemmas(word)}


def _strongest(relations: set[str]) -> str:
    if {SYNONYM, PARAPHRASE} <= relations:
        return BOTH
    return min(relations, key=RELATIONS.index)
