"""The thesaurus arm's help, from the library versions that a study has frozen."""

from typing import Any, TypedDict

from paraphrase_engine.english.spans import phrase_key
from prefer_web.library.access import library_store


class Meaning(TypedDict):
    headword: str
    part_of_speech: str
    synonyms: list[str]


def synonyms(pins: dict[str, Any], phrase: str) -> list[Meaning]:
    """As a printed thesaurus has them: by meaning, uninflected, with no regard to a sentence."""
    from paraphrase_engine.english.inflection import parses
    from paraphrase_engine.english.offensive import is_offensive

    library, key = library_store().open_versions(pins["versions"]), phrase_key(phrase)
    meanings = []
    for headword in dict.fromkeys([key, *(parse.lemma for parse in parses(key))]):
        for sense in library.senses(headword):
            words = [*sense.synonyms, *sense.related.get("similar", ())]
            shown = [word for word in words if not (library.is_blocked(word) or is_offensive(word))]
            if shown:
                meanings.append(
                    Meaning(headword=headword, part_of_speech=sense.part_of_speech, synonyms=shown)
                )
    return meanings
