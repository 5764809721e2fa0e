"""Parts of speech in context, from HanTa's English model."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from HanTa.HanoverTagger import HanoverTagger

# The tagger's time on an unknown word grows with the square of its length.
_LONGEST_WORD = 24
_VERB_FORMS = {"I": "VB", "B": "VBP", "Z": "VBZ", "D": "VBD", "N": "VBN", "G": "VBG"}
# HanTa gives the British National Corpus's tags, in which "be", "do" and "have" have their own.
_PENN = {
    f"V{verb}{form}": tag for verb in "VBDH" for form, tag in _VERB_FORMS.items()
} | {
    "NN0": "NN", "NN1": "NN", "NN2": "NNS", "NP0": "NNP", "PNP": "PRP", "AT0": "DT",
    "AJ0": "JJ", "AJC": "JJR", "AJS": "JJS", "AV0": "RB",
}  # fmt: skip


@cache
def _tagger() -> HanoverTagger:
    # Given a bare name, it would unpickle a file of that name from the working directory.
    return HanoverTagger(str(files("HanTa") / "morphmodel_en.pgz"))


def corpus_tags(tokens: Sequence[str]) -> list[str]:
    """The British National Corpus's tags, for every token."""
    return _tagger().tag_sent([token[-_LONGEST_WORD:] for token in tokens], taglevel=0)


def tags_of(tokens: Sequence[str]) -> list[str]:
    """Penn Treebank tags for content words, pronouns and articles; "" for the rest."""
    return [_PENN.get(tag, "") for tag in corpus_tags(tokens)]
