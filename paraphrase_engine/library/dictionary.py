"""Translations of one sense of a word."""

from paraphrase_engine.english.spans import phrase_key
from paraphrase_engine.english.word_classes import is_content
from paraphrase_engine.library.keys import foreign_key
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.library.records import Sense

_TRIED = 12
_SYNONYMS_TRIED = 4
# How far each of these words, among a foreign word's meanings, speaks for the sense.
_SYNONYM, _IN_DEFINITION, _RELATED = 1.0, 0.6, 0.4
_CLOSE_RELATIONS = ("hypernym", "similar", "also", "verb_group")
_ENOUGH = 0.4
_USUAL_SHARE = 0.6
# Of the first translation's score, for another to be shown beside it.
_NEARLY_AS_GOOD = 0.6


def sense_translations(
    library: Library, lemma: str, sense: Sense, language: str, limit: int = 2
) -> list[str]:
    """None, rather than a translation of another sense."""
    if listed := library.sense_words(sense.id, language):
        usual = {each.text: each.weight for each in library.translations(lemma, language, _TRIED)}
        return sorted(listed, key=lambda word: -usual.get(word.lower(), 0))[:limit]
    # Other dictionaries know no senses, but what else a word means shows which one it has.
    is_verb = sense.part_of_speech == "verb"
    senses = [each for each in library.senses(lemma) if (each.part_of_speech == "verb") == is_verb]
    rivals = [_signs(each) for each in senses if each.definition != sense.definition]
    signs = _signs(sense)
    scores: dict[str, float] = {}
    for word, likelihood in _candidates(library, lemma, sense, language).items():
        meanings, are_verbs = _meanings(library, word, language, is_verb)
        if is_verb and not are_verbs and language.startswith("zh"):  # CC-CEDICT marks every verb.
            continue
        direct = lemma in meanings
        support = _support(meanings - {lemma}, signs)
        against = max((_support(meanings - {lemma}, each) for each in rivals), default=0)
        # Where nothing tells the senses apart, a word's translation is that of its usual sense.
        among = senses if are_verbs == is_verb else library.senses(lemma)
        if direct and against <= support and _is_usual(sense, among):
            support += _SYNONYM
        if support >= (_ENOUGH if direct else 2 * _SYNONYM) and support >= against:
            # A single Chinese character has too many meanings to make one clear.
            clarity = 0.3 if len(word) == 1 else 1
            scores[word] = min(support, 2) * likelihood**0.5 * clarity * (1 + direct)
    best = sorted(scores.items(), key=lambda pair: -pair[1])[:limit]
    good = [word for word, score in best if score >= _NEARLY_AS_GOOD * best[0][1]]
    # A corpus also aligns a word with its translation and the particle beside it.
    return good[:1] + [word for word in good[1:] if good[0] not in word]


def _candidates(library: Library, lemma: str, sense: Sense, language: str) -> dict[str, float]:
    found: dict[str, float] = {}
    for key in (lemma, *sense.synonyms[:_SYNONYMS_TRIED]):
        for each in library.translations(key, language, _TRIED):
            found.setdefault(each.text, each.weight if key == lemma else each.weight / 2)
    return found


def _is_usual(sense: Sense, among: list[Sense]) -> bool:
    return sense.count + 1 >= _USUAL_SHARE * (sum(each.count for each in among) + 1)


def _meanings(library: Library, word: str, language: str, as_verb: bool) -> tuple[set[str], bool]:
    """In English; and whether they are verbs, which a dictionary marks with "to"."""
    by_source = library.meanings(foreign_key(word), language).values()
    found = {meaning for meanings in by_source for meaning in meanings}
    verbs = {each.removeprefix("to ") for each in found if each.startswith("to ")}
    if as_verb and verbs:
        return verbs, True
    return {each for each in found if not each.startswith("to ")}, False


def _signs(sense: Sense) -> dict[str, float]:
    defining = filter(is_content, phrase_key(sense.definition).split())
    related = (word for relation in _CLOSE_RELATIONS for word in sense.related.get(relation, ()))
    return (
        dict.fromkeys(related, _RELATED)
        | dict.fromkeys(defining, _IN_DEFINITION)
        | dict.fromkeys(sense.synonyms, _SYNONYM)
    )


def _support(meanings: set[str], signs: dict[str, float]) -> float:
    return sum(signs.get(each, 0) for each in meanings)
