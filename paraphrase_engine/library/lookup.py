"""Look-ups over a fixed set of source versions. Safe to share between threads."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from paraphrase_engine.english.spans import Span, phrase_key, split_clitic
from paraphrase_engine.english.word_classes import PartOfSpeech
from paraphrase_engine.library.records import Example, Neighbour, Sense, Translation
from paraphrase_engine.library.source import Source

# The format that a source records when it was built from a spreadsheet.
OWN_LIST = "list"
# The index ignores punctuation, so some of the sentences that it finds are then dropped.
_EXAMPLES_READ_PER_KEPT = 5


def _strongest(weights: Iterable[dict[str, float]]) -> dict[str, float]:
    found = [each for each in weights if each]
    if len(found) == 1:
        return found[0]
    pairs = sorted((pair for each in found for pair in each.items()), key=lambda pair: -pair[1])
    combined: dict[str, float] = {}
    for phrase, weight in pairs:
        combined.setdefault(phrase, weight)
    return combined


class Library:
    """Methods take keys (see `phrase_key`) and return their best results first."""

    def __init__(self, sources: Sequence[Source], blocked: Iterable[str] = ()) -> None:
        self.sources = tuple(sources)
        self.blocked = frozenset(blocked)
        self._blocked_words = set(map(_parts, self.blocked))
        self._blocked_starts = {key[:n] for key in self._blocked_words for n in range(len(key))}
        self._tables = self._holding("paraphrases")

    def _holding(self, kind: str) -> list[Source]:
        return [source for source in self.sources if source.holds(kind)]

    @property
    def versions(self) -> dict[str, int]:
        return {source.name: source.version for source in self.sources}

    @property
    def languages(self) -> list[str]:
        """Codes of the languages that have translations, such as "da" and "zh-hans"."""
        return sorted({code for source in self.sources for code in source.description.languages})

    def paraphrases(self, key: str) -> dict[str, float]:
        """{u: w(key -> u)}. Where sources disagree the highest weight counts, so that adding a
        source never pushes a candidate under the threshold."""
        return _strongest(source.weighted("forward", key) for source in self._tables)

    def school_paraphrases(self, key: str) -> list[str]:
        """Those from the school's own lists."""
        lists = (source for source in self._tables if source.description.format == OWN_LIST)
        return list(_strongest(source.weighted("forward", key) for source in lists))

    def paraphrases_by_source(self, key: str) -> dict[str, dict[str, float]]:
        return {source.name: source.weighted("forward", key) for source in self._tables}

    def reverse_paraphrases_by_source(
        self, key: str, limit: int | None = 200
    ) -> dict[str, dict[str, float]]:
        """{v: w(v -> key)} for each. A common word has tens of thousands, hence the limit."""
        return {source.name: source.weighted("backward", key, limit) for source in self._tables}

    def senses(self, lemma: str, part_of_speech: PartOfSpeech | None = None) -> list[Sense]:
        """The meanings of an uninflected word or phrase, commonest first."""
        return [
            sense
            for source in self._holding("senses")
            for sense in source.senses(lemma)
            if part_of_speech in (None, sense.part_of_speech)
        ]

    def synonyms(self, lemma: str, part_of_speech: PartOfSpeech | None = None) -> list[str]:
        senses = self.senses(lemma, part_of_speech)
        return list(dict.fromkeys(word for sense in senses for word in sense.synonyms))

    def related(
        self, lemma: str, relation: str, part_of_speech: PartOfSpeech | None = None
    ) -> list[str]:
        senses = self.senses(lemma, part_of_speech)
        return list(dict.fromkeys(w for sense in senses for w in sense.related.get(relation, ())))

    def translations(self, key: str, language: str, limit: int = 5) -> list[Translation]:
        found = [
            Translation(text, weight, source.name)
            for source in self._holding("translations")
            for text, weight in source.weighted("translations", f"{language} {key}").items()
            if not self.is_blocked(text)
        ]
        best: dict[str, Translation] = {}
        for translation in sorted(found, key=lambda each: -each.weight):
            best.setdefault(translation.text, translation)
        return list(best.values())[:limit]

    def examples(self, keys: Iterable[str], limit: int = 200, language: str = "") -> list[Example]:
        """Sentences that hold any of the keys. Those translated into `language` come first;
        otherwise the sources take turns."""
        forms = sorted({key for key in keys if key}, key=lambda key: (-len(key), key))
        if not forms:
            return []
        choices = "|".join(map(re.escape, forms))
        pattern = re.compile(rf"(?<!\w)(?<!\w['-])(?:{choices})(?!['-]?\w)", re.IGNORECASE)
        ranked = [
            (language not in source.description.languages, turn, example)
            for source in self._holding("examples")
            for turn, example in enumerate(
                islice(self._examples_in(source, forms, pattern, limit), limit)
            )
        ]
        return [example for *_, example in sorted(ranked, key=lambda row: row[:2])[:limit]]

    def _examples_in(
        self, source: Source, forms: list[str], pattern: re.Pattern[str], limit: int
    ) -> Iterator[Example]:
        language = next(iter(source.description.languages), "")
        seen = set()
        for text, citation, translation in source.sentences(forms, limit * _EXAMPLES_READ_PER_KEPT):
            match = pattern.search(text)
            if match and text not in seen and not self.is_blocked(text):
                seen.add(text)
                yield Example(
                    text,
                    Span(*match.span()),
                    citation or source.description.title,
                    source.name,
                    translation,
                    language if translation else "",
                )

    def neighbours(self, concept: str, limit: int = 100) -> list[Neighbour]:
        """Edges of the loaded concept graphs, in both directions."""
        edges = _strongest(s.weighted("neighbours", concept, limit) for s in self._holding("edges"))
        found = []
        for edge, weight in islice(edges.items(), limit):
            direction, relation, other = edge.split(" ", 2)
            found.append(Neighbour(relation, other, weight, outgoing=direction == ">"))
        return found

    def is_blocked(self, text: str) -> bool:
        """Whether a text holds an entry of the block list, in whole words and in any form:
        "government" blocks "governments", "government's" and "anti-government"."""
        if not self.blocked:
            return False
        begun: set[tuple[str, ...]] = set()
        for word in _parts(phrase_key(text)):
            runs = {(*run, form) for run in {(), *begun} for form in _forms_of(word)}
            if not runs.isdisjoint(self._blocked_words):
                return True
            begun = runs & self._blocked_starts
        return False


def _parts(key: str) -> tuple[str, ...]:
    return tuple(key.replace("-", " ").split())


def _forms_of(word: str) -> frozenset[str]:
    # The dictionary is slow to load, and the web process opens libraries too.
    from paraphrase_engine.english.inflection import word_family

    host, clitic = split_clitic(word)
    return word_family(word) | word_family(word if clitic == "n't" else host)
