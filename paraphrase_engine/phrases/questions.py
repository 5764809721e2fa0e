"""Look-ups as they are written on the command line and in files."""

import json
from typing import Any

from paraphrase_engine.english.spans import Span, phrase_key, snap_to_words, word_spans
from paraphrase_engine.errors import InputError


def find_phrase(phrase: str, sentence: str) -> Span:
    """Where the phrase first stands in the sentence, in whole words and in any case."""
    wanted = phrase_key(snap_to_words(phrase, 0, len(phrase)).of(phrase)).split()
    spans = word_spans(sentence)
    words = [phrase_key(span.of(sentence)) for span in spans]
    for first in range(len(words)):
        if words[first : first + len(wanted)] == wanted:
            return snap_to_words(sentence, spans[first].start, spans[first + len(wanted) - 1].end)
    raise InputError(f'The sentence does not hold "{" ".join(wanted)}".')


def parse_question(line: bytes | str) -> tuple[str, Span, dict[str, Any]]:
    """A JSON line's text, its span, and all of its fields."""
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError("The line is not JSON in UTF-8.") from error
    match fields:
        case {"text": str(text), "start": int(start) | float(start), "end": int(end) | float(end)}:
            if not any(isinstance(each, bool) or each % 1 for each in (start, end)):
                return text, Span(int(start), int(end)), fields
    raise InputError('A line needs "text", and whole numbers for "start" and "end".')
