"""What the library can show about a phrase. Whatever it lacks is left empty, never made up."""

from dataclasses import dataclass
from itertools import islice

from paraphrase_engine.english.inflection import other_forms, parses
from paraphrase_engine.english.levels import listed_level
from paraphrase_engine.english.offensive import is_offensive
from paraphrase_engine.english.spans import is_overlong, phrase_key
from paraphrase_engine.english.vocabulary import frequency
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.library.records import Example
from paraphrase_engine.phrases.evidence.patterns import Pattern, count_patterns

SENTENCES_COUNTED = 300
MAX_EXAMPLES = 3
MAX_TRANSLATIONS = 2
TRANSLATIONS_COMPARED = 10
READABLE_WORDS = 14


@dataclass(frozen=True)
class Evidence:
    # Estimated CEFR level, "A1" to "C2". For several words it is that of the hardest.
    level: str
    # Single words only: log10 of uses per billion words. A phrase has only `sentence_count`.
    zipf: float | None
    sentence_count: int
    more_sentences: bool
    translations: tuple[str, ...]
    patterns: tuple[Pattern, ...]
    examples: tuple[Example, ...]


def gather_evidence(library: Library, phrase: str, *, original: str, language: str) -> Evidence:
    """Evidence for `phrase` as a paraphrase of `original`, for a speaker of `language`."""
    if is_overlong(phrase) or is_overlong(original):
        return Evidence("", None, 0, False, (), (), ())
    key = phrase_key(phrase)
    found = library.examples(_forms(key), SENTENCES_COUNTED, language)
    ranked = sorted(found, key=lambda example: _difficulty(example, key, language))
    decent = (example for example in ranked if not is_offensive(example.text))
    return Evidence(
        level=listed_level(key),
        zipf=None if " " in key else frequency(key) or None,
        sentence_count=len(found),
        more_sentences=len(found) == SENTENCES_COUNTED,
        translations=_translations(library, key, phrase_key(original), language),
        patterns=count_patterns(library, found),
        examples=tuple(islice(decent, MAX_EXAMPLES)),
    )


def _forms(key: str) -> set[str]:
    """A verb phrase in every tense. A lone "plays" may be a noun, so it stays as it is."""
    verbs = [parse for parse in parses(key) if parse.part_of_speech == "verb"]
    if " " not in key and len(verbs) < len(parses(key)):
        return {key}
    return {key, *(form for verb in verbs for form in other_forms(verb))}


def _translations(library: Library, key: str, original: str, language: str) -> tuple[str, ...]:
    """Those shared with the writer's own words have the intended meaning, so they alone count."""
    own = _all_translations(library, key, language)
    shared = set(_all_translations(library, original, language)).intersection(own)
    # A single Chinese character has many meanings: it is clear only as the main translation.
    clear = [text for text in own if len(text) > 1 or text == own[0]]
    return tuple([text for text in clear if text in shared] or clear)[:MAX_TRANSLATIONS]


def _all_translations(library: Library, key: str, language: str) -> list[str]:
    lemmas = {parse.lemma for parse in parses(key)} - {key}
    # "leaves" has two dictionary forms, and the wrong one's translation would mislead.
    keys = [key, *lemmas] if len(lemmas) == 1 else [key]
    for each in keys:
        if found := library.translations(each, language, TRANSLATIONS_COMPARED):
            return [translation.text for translation in found]
    return []


def _difficulty(example: Example, key: str, language: str) -> tuple[bool, float]:
    """Translated sentences come first, then short ones in common words with the exact phrase."""
    words = phrase_key(example.text).split()
    rare_words = sum(frequency(word) < 4 for word in words)
    other_form = example.span.of(example.text).lower() != key
    untranslated = not language or example.language != language
    fragment = not example.text[0].isupper()
    length = abs(len(words) - READABLE_WORDS) / 4
    return untranslated, length + rare_words + other_form + 5 * fragment
