"""Turning a paraphrase into an edit of the writer's text: capitals, apostrophes, "a" or "an"."""

import regex

from paraphrase_engine.english.sentences import sentence_around
from paraphrase_engine.english.spans import Span, plain

_VOWEL_SOUND = regex.compile(
    r"hour|honest|hono|heir|x-|(?:8\d*|1[18](?:\d{3})*)\b|[fhlmnrsx]-"
    r"|(?!eu|ewe|onc?e\b|u-|u[bfkrstv][aeiou]|ukr|uni(?![mn]|d[ei])|unanim)[aeiou]"
)
_ARTICLE_BEFORE = regex.compile(r"(?r)(?<![\w'’-])(an?)([^\S\r\n]+[\"“‘'(]*)$", regex.IGNORECASE)
_ARTICLE_INSIDE = regex.compile(r"(?<![\w'-])an?(?= ([\w-]+))")
_PRONOUN_I = regex.compile(r"(?<![\w-])i(?![\w-])")
_NEIGHBOURHOOD = 40


def article_for(words: str) -> str:
    return "an" if _VOWEL_SOUND.match(words.lower()) else "a"


def with_right_articles(phrase: str, following: str = "") -> str:
    """Mend each "a" and "an" of a phrase; a last one agrees with the text that follows."""
    next_words = plain(following[:_NEIGHBOURHOOD]).lower().split()[:1]
    mended = _ARTICLE_INSIDE.sub(lambda m: article_for(m[1]), " ".join([phrase, *next_words]))
    return " ".join(mended.split()[: len(phrase.split())])


def spelled(phrase: str, original: str) -> str:
    """A look-up key as it is written: with "I", and the capitals of names kept from `original`."""
    words = regex.findall(r"[\w'-]+", plain(original))
    if not original.isupper() and not _is_title(words):
        # The first word's capital may only be the sentence's.
        names = {w.lower(): w for i, w in enumerate(words) if i or not w.istitle()}
        phrase = " ".join(names.get(word, word) for word in phrase.split())
    return _PRONOUN_I.sub("I", phrase)


def _is_title(words: list[str]) -> bool:
    long_words = [word for word in words if len(word) > 3]
    return len(long_words) > 1 and all(word.istitle() for word in long_words)


def _with_capitals(phrase: str, text: str, span: Span) -> str:
    original = plain(span.of(text))
    sentence = sentence_around(text, span)
    if original.isupper() and len(original) > 1:
        # An abbreviation such as "TV" in an ordinary sentence is not shouting.
        if sentence.of(text).isupper() or len(original) > 4:
            return phrase.upper()
    elif _is_title(original.split()):
        phrase = regex.sub(r"(?<![\w'-])\w(?=\w{3})", lambda m: m[0].upper(), phrase)
    opens_sentence = not regex.search(r"\w", text[sentence.start : span.start])
    always_capital = regex.match(r"I\b|\p{Lu}{2}", original)
    if original[:1].isupper() and (opens_sentence or not always_capital):
        return phrase[:1].upper() + phrase[1:]
    return phrase


def edit_for(phrase: str, text: str, span: Span) -> tuple[Span, str]:
    """The span to replace and its replacement. It takes in an "a" or "an" that has to change."""
    replacement = _with_capitals(phrase, text, span)
    if "’" in text and "'" not in text:
        replacement = replacement.replace("'", "’")
    before = _ARTICLE_BEFORE.search(text, max(0, span.start - _NEIGHBOURHOOD), span.start)
    if before is None or before[1].lower() == article_for(phrase):
        return span, replacement
    article = article_for(phrase)
    if before[1][0] == "A":
        sentence = sentence_around(text, span)
        if sentence.of(text).isupper():
            article = article.upper()
        elif before[1] == "A" and regex.search(r"\w[ ]+$", text[sentence.start : before.start()]):
            # A label, as in "plan A works".
            return span, replacement
        else:
            article = article.capitalize()
    return Span(before.start(), span.end), article + before[2] + replacement
