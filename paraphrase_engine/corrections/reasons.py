"""The kinds of mistake, and every reason that a correction can give, for a reader at level B1."""

from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    SPELLING = "spelling"
    CAPITAL = "capital"
    PUNCTUATION = "punctuation"
    FORM = "form"
    AGREEMENT = "agreement"
    TENSE = "tense"
    NUMBER = "number"
    COUNTABILITY = "countability"
    ARTICLE = "article"
    PREPOSITION = "preposition"
    ORDER = "order"
    MISSING = "missing"
    EXTRA = "extra"
    WORDING = "wording"


def gettext_noop(message: str) -> str:
    """Marks a message for the web side, which translates it."""
    return message


_TEMPLATES = {
    Kind.SPELLING: {
        "spelling": gettext_noop("The correct spelling is {new}."),
        "one_word": gettext_noop("Write {new} as one word here."),
        "two_words": gettext_noop("Write {new} with a space."),
        "hyphen": gettext_noop("Write {new} with a hyphen (-) here."),
        "apostrophe": gettext_noop("Here you need {new}, with an apostrophe (’)."),
        "no_apostrophe": gettext_noop("Here you need {new}, with no apostrophe (’)."),
        "lookalike": gettext_noop("{old} is a different word. Here you need {new}."),
    },
    Kind.CAPITAL: {
        "opening": gettext_noop("A sentence starts with a capital letter."),
        "capital": gettext_noop("Write {new} with a capital letter."),
        "no_capital": gettext_noop("{new} needs no capital letter here."),
    },
    Kind.PUNCTUATION: {
        "comma": gettext_noop("Put a comma after {word}."),
        "no_comma": gettext_noop("You need no comma after {word} here."),
    },
    Kind.FORM: {
        "form": gettext_noop("Here you need another form of this word: {new}."),
        "verb_form": gettext_noop("Here you need another form of the verb: {new}."),
        "base_form": gettext_noop("After {word}, use the base form of the verb: {new}."),
        "ing_form": gettext_noop("After {word}, use the -ing form here: {new}."),
        "participle": gettext_noop("After {word}, use the past participle here: {new}."),
        "irregular": gettext_noop("{old} is not a form of {word}. Use {new}."),
        "adverb": gettext_noop("Here you need the adverb {new}, not the adjective {old}."),
        "adjective": gettext_noop("Here you need the adjective {new}, not the adverb {old}."),
        "comparison": gettext_noop("The form of {word} that you need here is {new}."),
    },
    Kind.AGREEMENT: {
        "agreement": gettext_noop("The verb must match its subject: {new}, not {old}."),
        "plural_pointer": gettext_noop("For more than one, use {new}, not {old}."),
        "singular_pointer": gettext_noop("Use {old} only for more than one. Here you need {new}."),
    },
    Kind.TENSE: {
        "past": gettext_noop("Use the past form here: {new}."),
        "present": gettext_noop("Use the present form here: {new}."),
    },
    Kind.NUMBER: {
        "plural": gettext_noop("Use the plural here: {new}."),
        "singular": gettext_noop("Use the singular here: {new}."),
    },
    Kind.COUNTABILITY: {
        "no_plural": gettext_noop("{word} is uncountable here, so it has no plural."),
        "no_a": gettext_noop("{word} is uncountable here, so do not use {old} with it."),
        "many": gettext_noop("With a plural noun, use {new}, not {old}."),
    },
    Kind.ARTICLE: {
        "an": gettext_noop("Use {new} before a vowel sound, as in {word}."),
        "a": gettext_noop("Use {new} before a consonant sound, as in {word}."),
        "article": gettext_noop("Here you need the article {new}, not {old}."),
        "missing_article": gettext_noop("You need the article {new} before {word} here."),
        "no_article": gettext_noop("Do not use the article {old} before {word} here."),
        "no_a_with_plural": gettext_noop("{word} is plural, so do not use {old} with it."),
    },
    Kind.PREPOSITION: {
        "preposition": gettext_noop("Here you need the preposition {new}, not {old}."),
        "takes": gettext_noop("You need {new} after {word} here."),
        "takes_no": gettext_noop("{word} takes no {old} here."),
        "no_preposition": gettext_noop("You do not need the preposition {old} here."),
    },
    Kind.ORDER: {"order": gettext_noop("Change the order of the words: {new}.")},
    Kind.MISSING: {"missing": gettext_noop("Something is missing here: add {new}.")},
    Kind.EXTRA: {
        "extra": gettext_noop("You do not need {old} here."),
        "repeated": gettext_noop("You wrote {old} twice."),
    },
    Kind.WORDING: {"usual": gettext_noop("More usual: {new}.")},
}
_BY_CODE = {code: (kind, text) for kind, own in _TEMPLATES.items() for code, text in own.items()}
CODES = tuple(_BY_CODE)


@dataclass(frozen=True)
class Reason:
    """A template's code, and the words that fill it. They are a writer's text: escape them."""

    code: str
    old: str = ""
    new: str = ""
    word: str = ""

    @property
    def kind(self) -> Kind:
        return _BY_CODE[self.code][0]

    @property
    def template(self) -> str:
        """In English, to be translated and then filled with `words`, each in italics."""
        return _BY_CODE[self.code][1]

    @property
    def words(self) -> dict[str, str]:
        return {"old": self.old, "new": self.new, "word": self.word}

    def __str__(self) -> str:
        return self.template.format(**{name: f"*{word}*" for name, word in self.words.items()})
