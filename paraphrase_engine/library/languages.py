"""Which language a sample is in, by its script or by wordfreq's lists of common words."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import islice

import langcodes
import regex
import wordfreq

from paraphrase_engine.errors import InputError

# Scores are the mean of log10 of each word's frequency. Running text scores about -3.3 in its
# own language, and -5.5 or less in another.
_UNLISTED = -6.5
_LISTED_DOWN_TO = -5.5
_CLEARLY_ENGLISH = -3.6
_PLAUSIBLE = -5.2
_CLEAR_MARGIN = 1.0
_SAMPLE_WORDS = 3000
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*")
_SCRIPTS = {
    "ja": r"[\p{Hiragana}\p{Katakana}]",
    "ko": r"\p{Hangul}",
    "zh": r"\p{Han}",
    "th": r"\p{Thai}",
}
_SIMPLIFIED = "这们个为国说时会来对学发经过还进现关东车长门问见点开书爱"
_TRADITIONAL = "這們個為國說時會來對學發經過還進現關東車長門問見點開書愛"


@cache
def _frequencies(language: str) -> dict[str, float]:
    bands = wordfreq.read_cBpack(wordfreq.available_languages("small")[language])
    listed = bands[: round(-100 * _LISTED_DOWN_TO)]
    return {word: -index / 100 for index, words in enumerate(listed) for word in words}


def _words(texts: Sequence[str]) -> Counter[str]:
    step = len(texts) // 300 + 1
    found = _WORD.finditer(" ".join(texts[::step]).casefold())
    return Counter(match[0] for match in islice(found, _SAMPLE_WORDS))


def _score(words: Counter[str], language: str) -> float:
    frequencies = _frequencies(language)
    total = sum(count * frequencies.get(word, _UNLISTED) for word, count in words.items())
    return total / words.total() if words else _UNLISTED


def is_word_of(word: str, language: str) -> bool:
    """Whether a word is far commoner in a language than in English, or has letters beyond a to z.
    A misspelt English word is neither."""
    if not language or language not in wordfreq.available_languages("small"):
        return bool(language) and not word.isascii()
    theirs = min(_frequencies(language).get(each, _UNLISTED) for each in word.casefold().split())
    english = max(wordfreq.zipf_frequency(word, "en") - 9, _UNLISTED)
    return theirs >= english + _CLEAR_MARGIN or not word.isascii()


def englishness(texts: Sequence[str]) -> float:
    return _score(_words(texts), "en")


def guess_language(texts: Sequence[str]) -> str:
    """A language code, or "" if it is not English and we cannot say what it is.

    A few words that could as well be English count as English.
    """
    text = " ".join(texts)[:20_000]
    filled = [each for each in texts if each.strip()][:500]
    for code, script in _SCRIPTS.items():
        if sum(bool(regex.search(script, each)) for each in filled) > 0.4 * len(filled):
            return _chinese_script(text) if code == "zh" else code
    words = _words(texts)
    english = _score(words, "en")
    if english > _CLEARLY_ENGLISH:
        return "en"
    candidates = wordfreq.available_languages("small").keys() - _SCRIPTS.keys()
    score, code = max((_score(words, code), code) for code in candidates)
    if score > max(english + _CLEAR_MARGIN, _PLAUSIBLE):
        # wordfreq has one list for Bosnian, Croatian and Serbian.
        return "" if code == "sh" else code
    # Rare words alone may be a teacher's English; whole sentences of them are not.
    sentences = text.count(" ") > 4 * min(len(texts), 200)
    latin = 2 * len(regex.findall(r"\p{Latin}", text)) > len(regex.findall(r"\p{L}", text))
    return "en" if latin and (english > _PLAUSIBLE or not sentences) else ""


def _chinese_script(text: str) -> str:
    traditional = sum(map(text.count, _TRADITIONAL)) > sum(map(text.count, _SIMPLIFIED))
    return "zh-hant" if traditional else "zh-hans"


def language_code(tag: str, texts: Sequence[str] = ()) -> str:
    """ "es-LA" -> "es", "zh_TW" -> "zh-hant". For plain "zh", `texts` decide the script."""
    if not langcodes.tag_is_valid(tag) or not (language := langcodes.get(tag)).language:
        raise InputError(f"{tag!r} is not a language code. Use one such as da, es or zh-hant.")
    if language.prefer_macrolanguage().language != "zh":
        return str(language.language)
    if language.script or language.territory:
        return "zh-hant" if language.maximize().script == "Hant" else "zh-hans"
    return _chinese_script(" ".join(texts))


def english_side(name: str, sides: Sequence[Sequence[str]], given: str) -> tuple[int, str]:
    """Which of two samples is the English one, and the other's language ("" if unknown)."""
    english = int(englishness(sides[1]) >= englishness(sides[0]))
    if guess_language(sides[english]) != "en":
        raise InputError(f"{name}: neither side is English.")
    other = sides[1 - english]
    language = language_code(given, other) if given else "en"
    if language == "en":
        language = guess_language(other)
    return english, "" if language == "en" else language
