"""The forms under which a dictionary may list a word of another language."""

from collections.abc import Iterator

import regex
import simplemma
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from paraphrase_engine.library.keys import foreign_key, without_accents

_LEMMATISED_AS = {"hr": "hbs", "bs": "hbs", "no": "nb"}
# Articles, reflexive pronouns and auxiliaries, which a writer may select with the word.
_LEADERS = {
    "de": "sich der die das ein eine hat ist",
    "es": "se me el la los las un una ha he",
    "fr": "se me le la les un une a ai ont est",
    "it": "si mi il lo la le un una ha ho è",
    "pt": "se me o a os as um uma",
}
# In these a noun differs from its lemma only by being plural.
_CASELESS = ("es", "pt", "fr", "it", "nl")
_PAST = {
    "zh": ".+[了过過]",
    "ja": r".+(?:た|[んい]だ)",
    "ko": ".*[었았했였왔갔](?:다|어요?)",
    "es": ".+(?:ó|aron|ieron|aba|aban)",
    "pt": ".+(?:ou|eu|iu|ei|aram)",
    "ru": ".+[аеиуыя]л(?:[аои]|ся|[аои]сь)?",
    "tr": ".+[dt][ıiuü][mk]?",
}
# By language: the endings that may come off, and what a dictionary's form then ends with.
_ROMANCE = ("[aeoáéíóãô][a-z]{0,4}", ("ar", "er", "ir", "arse", "o"))
_CHINESE = ("[的地得了着著过過们們]", ("",))
_ENDINGS = {
    "zh-hans": _CHINESE,
    "zh-hant": _CHINESE,
    "ja": (r"\p{Hiragana}{0,7}", ("", "する", "な", *"るういくすむつぶぐ")),
    "ko": (r"\p{Hangul}{0,4}", ("", "하다", "다")),
    "tr": (r"\p{L}{0,9}", ("", "mak", "mek")),
    "ar": ("ة|ت|ات|ون|ين|وا|نا|ها|هم|ه|ي|ا|", ("", "ة")),
    "es": _ROMANCE,
    "pt": _ROMANCE,
    "it": (_ROMANCE[0], ("are", "ere", "ire", "o")),
    "id": ("nya|kan|i|", ("",)),
}
# Articles, prepositions and a verb's signs of person or voice, which are joined on in front.
_BEGINNINGS = {
    "ar": ("ال", "بال", "وال", "لل", *"يتناوبل"),
    "id": ("mem", "men", "me", "ber", "di"),
}


def headwords(word: str, language: str) -> list[str]:
    """The word itself first, then its lemma. As keys."""
    forms = [word]
    if (code := _LEMMATISED_AS.get(language, language)) in SUPPORTED_LANGUAGES:
        first, *rest = word.split()
        forms.append(" ".join([simplemma.lemmatize(first, code, low_memory=True), *rest]))
    return list(dict.fromkeys(map(foreign_key, forms)))


def infinitives(word: str, language: str) -> list[str]:
    """Of a word that may be a verb, though it is also a lemma: "toca", "preciso"."""
    key = foreign_key(word)
    is_romance = language in ("es", "pt", "it") and key.endswith(("a", "e", "o"))
    return [key[:-1] + ending for ending in _ENDINGS[language][1][:3]] if is_romance else []


def unlikely_tags(word: str, language: str) -> set[str]:
    """The English forms that the word's own number or tense speaks against."""
    tags = set()
    if language in _CASELESS:
        tags.add("NN" if len(headwords(word, language)) > 1 else "NNS")
    if language[:2] in _PAST and regex.fullmatch(_PAST[language[:2]], word):
        tags |= {"VB", "VBZ"}
    return tags


def guessed_headwords(word: str, language: str) -> Iterator[list[str]]:
    """For a word that is not listed: groups of keys, each a bolder guess than the last."""
    key = foreign_key(word)
    yield [without_accents(key)]
    *leading, last = key.split()
    if leading and set(leading) <= set(_LEADERS.get(language, "").split()):
        yield headwords(last, language)
    if language not in _ENDINGS:
        return
    ending, listed_endings = _ENDINGS[language]
    prefixes = [each for each in _BEGINNINGS.get(language, ()) if key.startswith(each)]
    for length in range(len(key), 0, -1):
        stems = [key[len(prefix) : length] for prefix in ("", *prefixes)]
        if regex.fullmatch(ending, key[length:]):
            yield [stem + each for stem in stems if _is_a_stem(stem) for each in listed_endings]


def _is_a_stem(text: str) -> bool:
    return len(text) >= 3 or bool(regex.search(r"\p{Han}|\p{Hangul}|\p{Hiragana}{2}", text))
