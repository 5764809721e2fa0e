"""Where a text's sentences start and end. sentencex decides, within each run of wrapped lines."""

from collections.abc import Iterator

import regex
from sentencex import get_sentence_boundaries

from paraphrase_engine.english.line_wraps import unwrapped
from paraphrase_engine.english.spans import Span
from paraphrase_engine.english.word_classes import LETTERED_NOUNS, RUN_ON_ABBREVIATIONS

# Learners sometimes write a whole page without a full stop.
SENTENCE_REACH = 400
# How much further to look, to judge the lines and stops at the edge of that reach.
_MARGIN = 200

_LINE = regex.compile(r"[^\r\n]+")
_QUOTATION_OR_STRAY_MARK = regex.compile(r"""((?<![^\s(])"(?=\S)[^"]*(?<=\S)"(?!\w))|["']""")
_MISSED_END = regex.compile(
    r"""
      (?<=\b(?i:\L<lettered>|an?)\ \p{Lu}|\betc)\.(?=\ *\p{Lu})   # vitamin C. Children
    | (?<=\b(?:am|do|did|was|can|have|and|than)\ [Ii])\.(?=\s)    # so do I. we
    | (?<=\w\w)[.!?]["”’)]{1,2}(?=\ +\p{Lu}\p{Ll})                # (It is.) He
    | (?<=\p{Ll}\ )[.!?](?=\p{L})                                 # it .and
    | (?<=\p{Ll}{2})[.!?](?=(?:but|so|and|because|also|however|the|they|we|i)[ ,])  # it.but
    """,
    regex.VERBOSE,
    lettered=LETTERED_NOUNS,
)
_FALSE_END = regex.compile(
    r"""
      (?<=\b(?i:\L<abbreviations>))\.
    | (?<=(?:www|://|@)\S{0,60})[.?](?=\w)
    """,
    regex.VERBOSE,
    abbreviations=RUN_ON_ABBREVIATIONS,
)


def _ends(line: str) -> set[int]:
    # sentencex keeps a quotation whole, and would pair a stray mark with the next apostrophe.
    masked = _QUOTATION_OR_STRAY_MARK.sub(lambda match: match[1] or "’", line)
    found = {
        each["start_index"] + len(each["text"].rstrip())
        for each in get_sentence_boundaries("en", masked.encode(errors="replace").decode())
    }
    found |= {match.end() for match in _MISSED_END.finditer(line)}
    return found - {match.end() for match in _FALSE_END.finditer(line)} | {len(line)}


def sentence_spans(text: str) -> Iterator[Span]:
    """In order, without the spaces around them. A title or an item of a list counts as one."""
    for line in _LINE.finditer(unwrapped(text)):
        start = line.start()
        for end in sorted(line.start() + each for each in _ends(line[0])):
            if sentence := text[start:end].lstrip():
                yield Span(end - len(sentence), end - len(sentence) + len(sentence.rstrip()))
            start = end


def sentence_around(text: str, span: Span) -> Span:
    """The sentence that holds a span, cut between words at SENTENCE_REACH on either side."""
    start, end = max(0, span.start - SENTENCE_REACH), min(len(text), span.end + SENTENCE_REACH)
    offset = max(0, start - _MARGIN)
    near = text[offset : end + _MARGIN]
    if start > 0:
        start = text.find(" ", start, span.start) + 1 or start
    if end < len(text) and (space := text.rfind(" ", span.end, end)) >= 0:
        end = space
    for sentence in sentence_spans(near):
        if offset + sentence.end <= span.start:
            start = max(start, offset + sentence.end)
        elif offset + sentence.end >= span.end:
            end = min(end, offset + sentence.end)
            break
    before, after = text[start : span.start], text[span.end : end]
    return Span(span.start - len(before.lstrip()), span.end + len(after.rstrip()))
