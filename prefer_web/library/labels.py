"""The engine's terms in an admin's words."""

from django.conf.locale import LANG_INFO
from django.utils.translation import get_language_info, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from paraphrase_engine.library.records import Description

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


def contents(description: Description) -> str:
    counts = ((words, description.counts.get(kind)) for kind, words in _COUNTS.items())
    return ", ".join(
        (words % count).replace(str(count), f"{count:,}") for words, count in counts if count
    )
