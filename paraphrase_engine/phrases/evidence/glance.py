"""What a row shows of its wording before it is opened. Whatever is not known is left empty."""

from dataclasses import dataclass

from paraphrase_engine.english.inflection import parses
from paraphrase_engine.english.levels import difficulty
from paraphrase_engine.english.spans import is_overlong, phrase_key
from paraphrase_engine.english.vocabulary import frequency
from paraphrase_engine.english.word_classes import PartOfSpeech
from paraphrase_engine.library.dictionary import sense_translations
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.phrases.evidence.memory import remembered
from paraphrase_engine.phrases.evidence.register import Tone, counts_of, tone_of
from paraphrase_engine.phrases.evidence.senses import Meaning, meaning_of
from paraphrase_engine.phrases.evidence.wording import Wording, is_english

LEVELS = ("A1", "A2", "B1", "B2", "C1", "C2")
MAX_TRANSLATIONS = 2
TRANSLATIONS_COMPARED, ALIKE = 10, 3


@dataclass(frozen=True)
class Glance:
    meaning: str = ""
    translations: tuple[str, ...] = ()
    # Where no dictionary has a whole phrase, the part that each of those two is of.
    meaning_of: str = ""
    translations_of: str = ""
    # Estimated CEFR level, "A1" to "C2". For several words it is that of the hardest.
    level: str = ""
    register: Tone | None = None
    # Single words only: log10 of uses per billion words.
    zipf: float | None = None
    # In any of its forms. None if the library has no sentences at all.
    sentence_count: int | None = None


def glance_at(library: Library, wording: Wording, language: str) -> Glance:
    if is_overlong(wording.words) or is_overlong(wording.original) or not wording.key:
        return Glance()
    key, meaning = wording.key, meaning_of(library, wording)
    part, core = part_of(wording, meaning), None
    translations = whole_translations = _translations(library, wording, meaning, language)
    if meaning is None:
        cores = ((each, meaning_of(library, each)) for each in wording.cores())
        core, meaning = next((pair for pair in cores if pair[1]), (None, None))
    if core and not translations:
        translations = _translations(library, core, meaning, language)
    is_known = all(map(is_english, key.split()))
    counts = counts_of(library, key, part)
    return Glance(
        meaning=meaning.gloss if meaning and library.may_show(meaning.gloss) else "",
        translations=translations,
        meaning_of=core.key if core else "",
        translations_of=core.key if core and not whole_translations else "",
        level=LEVELS[round(difficulty(key)) - 1] if is_known else "",
        register=tone_of(library, key, part),
        zipf=frequency(key) if is_known and " " not in key else None,
        sentence_count=sum(each.sentences for each in counts.values()) if counts else None,
    )


def part_of(wording: Wording, meaning: Meaning | None) -> PartOfSpeech | None:
    if meaning:
        return meaning.sense.part_of_speech
    return None if " " in wording.key else wording.part


def _translations(
    library: Library, wording: Wording, meaning: Meaning | None, language: str
) -> tuple[str, ...]:
    if not language:
        return ()
    if meaning and (found := _of_sense(library, meaning.lemma, meaning.sense.definition, language)):
        return found
    # Those that the writer's own words or the best suggestions share have the meaning too.
    own = _all_translations(library, wording.key, language)
    alike = {phrase_key(words) for words in (wording.original, *wording.others[:ALIKE])}
    shared = {t for key in alike - {wording.key} for t in _all_translations(library, key, language)}
    # A single Chinese character has many meanings: it is clear only as the main translation.
    clear = [text for text in own if len(text) > 1 or text == own[0]]
    has_one_sense = (
        " " in wording.key or len(library.senses(meaning.lemma if meaning else wording.key)) < 2
    )
    fitting = [text for text in clear if text in shared]
    return tuple((fitting or clear)[:MAX_TRANSLATIONS] if has_one_sense else fitting[:1])


@remembered
def _of_sense(library: Library, lemma: str, definition: str, language: str) -> tuple[str, ...]:
    sense = next(each for each in library.senses(lemma) if each.definition == definition)
    return tuple(sense_translations(library, lemma, sense, language, MAX_TRANSLATIONS))


@remembered
def _all_translations(library: Library, key: str, language: str) -> list[str]:
    lemmas = {parse.lemma for parse in parses(key)} - {key}
    # "leaves" has two dictionary forms, and the wrong one's translation would mislead.
    keys = [key, *lemmas] if len(lemmas) == 1 else [key]
    for each in keys:
        if found := library.translations(each, language, TRANSLATIONS_COMPARED):
            return [translation.text for translation in found]
    return []
