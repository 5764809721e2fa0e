"""Look-ups over a fixed set of source versions. Safe to share between threads."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice

from paraphrase_engine.english.spans import Span, phrase_key, split_clitic
from paraphrase_engine.english.word_classes import PartOfSpeech
from paraphrase_engine.library.classroom import suits_a_classroom
from paraphrase_engine.library.records import (
    Count,
    Example,
    Neighbour,
    Register,
    Sense,
    Translation,
)
from paraphrase_engine.library.scripts import is_in_script, source_language
from paraphrase_engine.library.source import Source, any_of

# The format that a source records when it was built from a spreadsheet.
OWN_LIST = "list"
# The index ignores punctuation and fitness, so some of the sentences that it finds are dropped.
_EXAMPLES_READ_PER_KEPT = 10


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

    def _by_language(
        self, table: str, key: str, language: str
    ) -> Iterator[tuple[Source, str, float]]:
        for source in self._holding(table):
            if own := source_language(source.description.languages, language):
                for item, weight in source.weighted(table, f"{own} {key}").items():
                    yield source, item, weight

    def translations(self, key: str, language: str, limit: int = 5) -> list[Translation]:
        found = [
            Translation(text, weight, source.name)
            for source, text, weight in self._by_language("translations", key, language)
            if self._can_be_read(source, text, language)
        ]
        best: dict[str, Translation] = {}
        for translation in sorted(found, key=lambda each: -each.weight):
            best.setdefault(translation.text, translation)
        return list(best.values())[:limit]

    def sense_words(self, sense_id: str, language: str) -> list[str]:
        """A language's words for one of WordNet's senses."""
        found = self._by_language("sense_words", sense_id, language)
        return list({text: 0 for each, text, _ in found if self._can_be_read(each, text, language)})

    def _can_be_read(self, source: Source, text: str, language: str) -> bool:
        # A source of one language can still mix Chinese's two scripts.
        in_script = len(source.description.languages) > 1 or is_in_script(text, language)
        return in_script and not self.is_blocked(text)

    def meanings(self, key: str, language: str) -> dict[str, dict[str, float]]:
        """By source, what a `foreign_key` means: English keys, or the ids of senses."""
        found: dict[str, dict[str, float]] = defaultdict(dict)
        for source, item, weight in self._by_language("meanings", key, language):
            found[source.name][item] = weight
        return dict(found)

    def members(self, sense_id: str) -> dict[str, float]:
        """A sense's English words, with how often each has it in WordNet's tagged corpus."""
        return _strongest(each.weighted("members", sense_id) for each in self._holding("members"))

    def has_dictionary(self, language: str) -> bool:
        """Whether a language's words can be looked up."""
        sources = self._holding("meanings")
        return any(source_language(each.description.languages, language) for each in sources)

    def may_show(self, text: str) -> bool:
        """Whether a sentence or a definition may be put before a class."""
        return suits_a_classroom(text) and not self.is_blocked(text)

    def examples(self, keys: Iterable[str], limit: int = 200, language: str = "") -> list[Example]:
        """Sentences that hold any of the keys, and may be shown. Those translated into `language`
        come first; otherwise the sources take turns, each with its plainest."""
        shown = [each for each in self._holding("examples") if each.register != Register.SPEECH]
        return _sentences(shown, keys, limit, language, self.may_show)

    def occurrences(self, keys: Iterable[str], limit: int = 300) -> list[Example]:
        """As `examples`, but with speeches and whatever else: to count in, and never to show."""
        return _sentences(self.counted, keys, limit, "", lambda text: True)

    @cached_property
    def counted(self) -> list[Source]:
        """The sources whose sentences are counted. A corpus's English comes again beside each
        of its translations, so a register has its English-only sources, or one translated."""
        chosen = []
        for register in Register:
            sources = [each for each in self._holding("examples") if each.register == register]
            groups = [[each] for each in sources if each.description.languages]
            groups.insert(0, [each for each in sources if not each.description.languages])
            chosen += max(groups, key=lambda group: sum(each.words for each in group))
        return chosen

    def counts(self, keys: Iterable[str]) -> dict[Register, Count]:
        """How many sentences of each register hold any of the keys. Punctuation is ignored."""
        forms = _longest_first(keys)
        found: dict[Register, Count] = {}
        for source in self.counted:
            so_far = found.get(source.register, Count(0, 0))
            sentences = so_far.sentences + (source.count(any_of(forms)) if forms else 0)
            found[source.register] = Count(sentences, so_far.words + source.words)
        return found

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


def _longest_first(keys: Iterable[str]) -> list[str]:
    return sorted({key for key in keys if key}, key=lambda key: (-len(key), key))


def _sentences(
    sources: Sequence[Source],
    keys: Iterable[str],
    limit: int,
    language: str,
    wanted: Callable[[str], bool],
) -> list[Example]:
    if not (forms := _longest_first(keys)):
        return []
    choices = "|".join(map(re.escape, forms))
    pattern = re.compile(rf"(?<!\w)(?<!\w['-])(?:{choices})(?!['-]?\w)", re.IGNORECASE)
    query, seen = any_of(forms), set()

    def read(source: Source) -> Iterator[Example]:
        for text, citation, translation in source.sentences(query, limit * _EXAMPLES_READ_PER_KEPT):
            match = pattern.search(text)
            if match and text not in seen and wanted(text):
                seen.add(text)
                readable = translation and source in translated
                readable = readable and is_in_script(translation, language)
                yield Example(
                    text,
                    Span(*match.span()),
                    citation or source.description.title,
                    source.name,
                    translation if readable else "",
                    language if readable else "",
                    source.register,
                )

    translated = [each for each in sources if source_language(each.description.languages, language)]
    others = [each for each in sources if each not in translated]
    # Half at most: a few thousand translated sentences seldom have every sense.
    first = list(islice(_in_turns(map(read, translated)), (limit + 1) // 2 if others else limit))
    rest = _in_turns(map(read, [*others, *translated]))
    found = [*first, *islice(rest, limit - len(first))]
    return sorted(found, key=lambda example: not example.translation)


def _in_turns(streams: Iterable[Iterator[Example]]) -> Iterator[Example]:
    waiting = deque(streams)
    while waiting:
        if example := next(stream := waiting.popleft(), None):
            waiting.append(stream)
            yield example


def _parts(key: str) -> tuple[str, ...]:
    return tuple(key.replace("-", " ").split())


def _forms_of(word: str) -> frozenset[str]:
    # The dictionary is slow to load, and the web process opens libraries too.
    from paraphrase_engine.english.inflection import word_family

    host, clitic = split_clitic(word)
    return word_family(word) | word_family(word if clitic == "n't" else host)
