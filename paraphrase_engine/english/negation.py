"""Counting the words that deny something."""

from collections.abc import Sequence

import regex

from paraphrase_engine.english.word_classes import NEGATIONS

_NEGATION = regex.compile(
    r"(?<!\S)(?!(?<=\bor )not\b)"
    r"(?:\L<words>|unable|unless|\w+n't|(?:do|does|did|is|are|was|ca|wo|[cw]ould|should)nt)\b"
    # These set phrases deny nothing.
    r"(?! (?:only|just|least|matter|(?:a |any )?doubt|den(?:y|ying)|be denied|to mention)\b)",
    words=NEGATIONS,
)


def negations(words: Sequence[str]) -> list[str]:
    """Those among lower-case words. A "nor" only carries on an earlier one."""
    found = _NEGATION.findall(" ".join(words))
    return [word for n, word in enumerate(found) if not (n and word == "nor")]
