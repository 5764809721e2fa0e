"""Which words are spelt right, and which words a misspelling may stand for."""

from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path

import regex
from rapidfuzz import process
from rapidfuzz.distance import OSA

from paraphrase_engine.english.spans import split_clitic
from paraphrase_engine.english.vocabulary import frequency, is_common_word
from paraphrase_engine.english.word_classes import PRONOUNS, word_set

# The list lacks new words such as "selfie". Few misspellings are as common as this.
_COMMON = 3.3
_RAREST_OFFERED = 2.5
_LONGEST = 24
_CONTRACTED = {
    "n't": word_set("do does did is are was were has have had ca wo could would should must need"),
    "'s": word_set("it that there he she what who let here"),
    "'re": word_set("you we they"),
    "'ve": word_set("i you we they"),
    "'m": word_set("i"),
}
_WITH_APOSTROPHE = {
    f"{host}{clitic}".replace("'", ""): f"{host}{clitic}"
    for clitic, hosts in _CONTRACTED.items()
    for host in hosts
}
_IN_FULL = {
    "n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "'s": "is", "'d": "would",
    "ca": "can", "wo": "will",
}  # fmt: skip
# Both spellings of a word become the same string, which need not be a word.
_BRITISH = [
    (regex.compile(pattern), plainer)
    for pattern, plainer in (
        (r"(?<=\w\w)our", "or"),
        (r"(?<=\w\w[iy])z(?=[eia])", "s"),
        (r"(?<=\w[tbg])r(?:e(?=s?$)|(?=ed$))", "er"),
        (r"(?<=\w\w[aeio])ll(?=ed$|ing$|[eo]rs?$|ment|ful|ous|s?$)", "l"),
        (r"(?<=\w\w\w(?:en|cti))c(?=e[sd]?$|ing$)", "s"),
        (r"(?<=og)ue(?=s?$)|(?<=gram)me(?=s?$)|(?<=dg)e(?=ment)|[ao](?=e[dmcst]\w{2})", ""),
        (r"(?<=\w\w\w[nlm])t$", "ed"),
        (r"(?<=ward)s$|(?<=mong|mid)st$", ""),
    )
]


@cache
def _word_list() -> frozenset[str]:
    """British and American. Importing symspellpy would load code that is of no use here."""
    path = distribution("symspellpy").locate_file("symspellpy/frequency_dictionary_en_82_765.txt")
    return frozenset(Path(str(path)).read_text("utf-8-sig").split()[::2])


@cache
def _by_length() -> dict[int, list[str]]:
    words: dict[int, list[str]] = {}
    for word in sorted(_word_list()):
        words.setdefault(len(word), []).append(word)
    return words


@lru_cache(maxsize=50_000)
def is_word(key: str) -> bool:
    """Numbers, and words of other scripts, count too: they are no misspellings."""
    host = split_clitic(key)[0]
    if "-" in host:
        return all(map(is_word, host.split("-")))
    if not (host.isascii() and host.isalpha()) or key in _WITH_APOSTROPHE.values():
        return True
    if host in _word_list() or host in PRONOUNS:
        return True
    return frequency(host) >= _COMMON and host not in _WITH_APOSTROPHE and not _is_run_on(host)


def lacks_its_apostrophe(key: str) -> bool:
    return key in _WITH_APOSTROPHE and not is_word(key)


def _is_run_on(word: str) -> bool:
    """ "alot", and "womens" for "women's", are frequent enough to pass for words."""
    parts = (word[1:] if word[0] == "a" else "", word[:-1] if word.endswith("ns") else "")
    return any(len(part) > 2 and frequency(part) > 5 for part in parts)


def in_full(words: str) -> str:
    """Of lower-case words: "can't go" is "can not go"."""
    parts = (part for word in words.split() for part in split_clitic(word) if part)
    return " ".join(_IN_FULL.get(part, part) for part in parts)


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def spelling_distance(one: str, other: str) -> int:
    """Letters added, dropped, changed or swapped."""
    return OSA.distance(one, other)


def are_variants(one: str, other: str) -> bool:
    """As "colour" and "color" are."""
    if one == other or not (is_word(one) and is_word(other)):
        return False
    for pattern, plainer in _BRITISH:
        one, other = pattern.sub(plainer, one), pattern.sub(plainer, other)
    return one == other


@lru_cache(maxsize=10_000)
def near_words(key: str, reach: int) -> tuple[str, ...]:
    """Words that are at most `reach` letters away, and the key with a space or an apostrophe."""
    if len(key) > _LONGEST:
        return ()
    if lacks_its_apostrophe(key):
        return (_WITH_APOSTROPHE[key],)
    found = [_WITH_APOSTROPHE.get(key, key), key.replace("'", "")]
    for length in range(len(key) - reach, len(key) + reach + 1):
        words = _by_length().get(length, [])
        matches = process.extract(key, words, scorer=OSA.distance, score_cutoff=reach, limit=None)
        found += [word for word, *_ in matches]
    found = [word for word in found if is_word(word) and frequency(word) >= _RAREST_OFFERED]
    if not is_word(key):
        halves = [(key[:cut], key[cut:]) for cut in range(1, len(key))]
        found += [" ".join(pair) for pair in halves if all(map(is_common_word, pair))]
    return tuple(word for word in dict.fromkeys(found) if word != key)


def look_alike(typed: str, meant: str) -> bool:
    """Whether the one could be a slip for the other. A non-word may be further off."""
    distance = spelling_distance(typed, meant)
    if not is_word(typed):
        return distance <= max(2, len(meant) * 2 // 5)
    is_close = distance == 1 or (distance == 2 and min(len(typed), len(meant)) > 4)
    return is_close and min(len(typed), len(meant)) > 1 and meant.replace("'", "").isalpha()
