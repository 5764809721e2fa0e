"""What a row opens to. Whatever the library lacks is left empty, never made up."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from paraphrase_engine.english.spans import is_overlong
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.library.records import Example
from paraphrase_engine.phrases.evidence.examples import choose_examples
from paraphrase_engine.phrases.evidence.glance import Glance, glance_at, part_of
from paraphrase_engine.phrases.evidence.patterns import Pattern, count_patterns
from paraphrase_engine.phrases.evidence.senses import meaning_of
from paraphrase_engine.phrases.evidence.wording import Wording, forms_of

if TYPE_CHECKING:
    from paraphrase_engine.corrections.detector import Reader

SENTENCES_COUNTED = 300


@dataclass(frozen=True)
class Evidence:
    glance: Glance
    patterns: tuple[Pattern, ...] = ()
    examples: tuple[Example, ...] = ()
    # The part of the phrase that the examples are of, if none has the whole.
    core: str = ""


def gather_evidence(
    library: Library, wording: Wording, language: str = "", reader: "Reader | None" = None
) -> Evidence:
    """For a speaker of `language`. With a `reader`, examples are compared with the sentence."""
    if is_overlong(wording.words) or is_overlong(wording.original) or not wording.key:
        return Evidence(Glance())
    forms = forms_of(wording.key, part_of(wording, meaning_of(library, wording)))
    patterns = count_patterns(library, library.occurrences(forms, SENTENCES_COUNTED))
    glance = glance_at(library, wording, language)
    for each in (wording, *wording.cores()):
        meaning = meaning_of(library, each)
        part = part_of(each, meaning)
        if examples := choose_examples(library, each, meaning, part, language, reader):
            return Evidence(glance, patterns, examples, "" if each is wording else each.key)
    return Evidence(glance, patterns)
