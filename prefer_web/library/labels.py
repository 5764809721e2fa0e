"""The engine's terms in an admin's words."""

from typing import Any

from django.conf.locale import LANG_INFO
from django.utils.translation import get_language_info, gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from paraphrase_engine.library.records import Description, Register
from paraphrase_engine.phrases.answers import Foreign

FORMATS = {
    "aligned": _("Parallel text with word links"),
    "cedict": _("Chinese dictionary"),
    "conceptnet": _("ConceptNet assertions"),
    "list": _("List of paraphrases"),
    "meteor": _("Meteor paraphrase table"),
    "moses": _("Moses phrase table"),
    "omw": _("Dictionary by WordNet sense"),
    "parallel": _("Parallel text"),
    "ppdb": _("PPDB paraphrase table"),
    "text": _("English text"),
    "tmx": _("TMX translation memory"),
    "triples": _("Concept triples"),
    "wordnet": _("Thesaurus"),
}
REGISTERS: dict[str, Any] = {
    Register.EVERYDAY: _("Everyday English"),
    Register.NEWS: _("News"),
    Register.ACADEMIC: _("Academic English"),
    Register.GENERAL: _("General English"),
    Register.DICTIONARY: _("A dictionary’s examples"),
    Register.SPEECH: _("Speeches, counted but never shown"),
}
# By kind of row: what students get from it, and the headings of its preview.
KINDS = {
    "paraphrases": (_("It will give paraphrases."), [_("Phrase"), _("Paraphrase"), _("Weight")]),
    "bilingual": (
        _("English phrases that share a translation will become paraphrases of each other."),
        [_("English"), _("Translation"), _("Probability")],
    ),
    "parallel": (
        _(
            "It will give paraphrases, translations and example sentences. "
            "A million lines take about 20 minutes on two cores."
        ),
        [_("English"), _("Translation")],
    ),
    "examples": (_("It will give example sentences and usage patterns."), [_("Sentence")]),
    "sense_words": (
        _("Students with this first language will get translations, and can look up its words."),
        [_("WordNet sense"), _("Word")],
    ),
    "edges": (
        _("It will give related concepts for rewriting sentences."),
        [_("Concept"), _("Relation"), _("Concept")],
    ),
}
_COUNTS = {
    "paraphrases": ngettext_lazy("%s paraphrase", "%s paraphrases"),
    "translations": ngettext_lazy("%s translation", "%s translations"),
    "sense_words": ngettext_lazy("%s dictionary entry", "%s dictionary entries"),
    "examples": ngettext_lazy("%s example", "%s examples"),
    "senses": ngettext_lazy("%s word meaning", "%s word meanings"),
    "edges": ngettext_lazy("%s link between concepts", "%s links between concepts"),
}


def language_name(code: str) -> str:
    return str(get_language_info(code)["name_translated"]) if code in LANG_INFO else code


def why_no_english(foreign: Foreign) -> str:
    if not foreign.language:
        return gettext("These words are not English, and Prefer cannot tell their language.")
    if foreign.has_dictionary:
        words = gettext(
            "The %(language)s dictionary does not have this. Try one word, in its dictionary form."
        )
    else:
        words = gettext(
            "Prefer has no %(language)s dictionary yet. "
            "An admin can add one under Library, Languages."
        )
    return words % {"language": language_name(foreign.language)}


def contents(description: Description) -> str:
    counts = ((words, description.counts.get(kind)) for kind, words in _COUNTS.items())
    return ", ".join(
        (words % count).replace(str(count), f"{count:,}") for words, count in counts if count
    )
