import unicodedata

import regex

from paraphrase_engine.english.spans import plain

# A stroke or a missing dot is no accent to Unicode, but people type these letters without.
_BARE_LETTERS = str.maketrans("øłđı", "oldi", "'")
_ACCENTS = regex.compile(r"\p{InCombiningDiacriticalMarks}")


def loose_spelling(name: str) -> str:
    """Without capitals, accents or apostrophes."""
    letters = unicodedata.normalize("NFD", plain(name).casefold())
    return unicodedata.normalize("NFC", _ACCENTS.sub("", letters).translate(_BARE_LETTERS))
