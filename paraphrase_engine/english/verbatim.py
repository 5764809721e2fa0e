"""What a writer did not word, or may not reword: quotations, citations and protected terms."""

from collections.abc import Iterable

import regex

from paraphrase_engine.english.spans import Span, phrase_key, word_spans

QUOTATION = regex.compile(r"""\"([^"]+)\"|(?<!\w)'(\w.*?)'(?!\w)|«([^»]+)»|「([^」]+)」""")
CITATION = regex.compile(
    # A bracket about a person's birth is ordinary text.
    r"\((?!born )(?:\d+|[^()]*(?:\d{4}|\p{Lu}\S* \d|\bpp?\. ?\d|\b[Ii]bid\b|\bn\.d\.)[^()]*)\)"
    r"|\[[^\[\]]+\]|\bet al\b"
    r"|(?:https?://|www\.)\S*[\w/]|[\w.+-]+@[\w.-]*\w"
)
# Of a quotation that runs over several sentences, one of them holds only the start or the end.
_PART_OF_A_QUOTATION = regex.compile(r"""(?<![^\s(])"\S[^"]*$|^[^"]*\S"(?!\w)""")


def verbatim_spans(sentence: str, protected: Iterable[str] = ()) -> list[Span]:
    """In a sentence in plain typography. They may overlap."""
    unpaired = QUOTATION.sub(lambda match: " " * len(match[0]), sentence)
    spans = [
        Span(*match.span())
        for pattern, text in (
            (QUOTATION, sentence),
            (CITATION, sentence),
            (_PART_OF_A_QUOTATION, unpaired),
        )
        for match in pattern.finditer(text)
    ]
    words = word_spans(sentence)
    keys = [phrase_key(word.of(sentence)).removesuffix("'s") for word in words]
    for term in filter(None, (phrase_key(each).split() for each in protected)):
        term = [word.removesuffix("'s") for word in term]
        spans += [
            Span(words[first].start, words[first + len(term) - 1].end)
            for first in range(len(keys))
            if keys[first : first + len(term)] == term
        ]
    return spans
