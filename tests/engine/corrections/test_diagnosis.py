from dataclasses import asdict

import pytest
import regex

from paraphrase_engine.corrections.answers import Correction
from paraphrase_engine.corrections.diagnosis import diagnose
from paraphrase_engine.corrections.reasons import CODES, Reason
from paraphrase_engine.english.spans import Span
from tests.support.corrections import edits_from

CASES = {
    "spelling": "It is [importent>important].",
    "one_word": "I did it [my self>myself].",
    "two_words": "I read [alot>a lot].",
    "hyphen": "He is a [well known>well-known] man.",
    "apostrophe": "I [dont>don't] know.",
    "no_apostrophe": "It lost [it's>its] value.",
    "lookalike": "It is bigger [then>than] that.",
    "opening": "[we>We] know it.",
    "capital": "Then [i>I] left.",
    "no_capital": "We saw [The>the] dog.",
    "comma": "However[>,] we know.",
    "no_comma": "I think[,>] that it is.",
    "form": "The food is [safety>safe].",
    "verb_form": "I enjoy [to swim>swimming].",
    "base_form": "He can also [goes>go] there.",
    "ing_form": "He left without [pay>paying].",
    "participle": "I have never [saw>seen] it.",
    "irregular": "She [teached>taught] us.",
    "adverb": "He ran [quick>quickly].",
    "adjective": "It is a [quickly>quick] dog.",
    "comparison": "It is [more easy>easier] now.",
    "agreement": "The dog [help>helps] the children.",
    "plural_pointer": "I like [this>these] people.",
    "singular_pointer": "I like [these>this] book.",
    "past": "Yesterday we [go>went] home.",
    "present": "Now we [went>go] home.",
    "plural": "I have many [book>books].",
    "singular": "Every [students>student] knows.",
    "no_plural": "We need some [informations>information].",
    "no_a": "He gave me [an >]advice.",
    "many": "There are [much>many] people.",
    "an": "I waited [a>an] hour.",
    "a": "It is [an>a] university.",
    "article": "It is [a>the] best.",
    "missing_article": "He is [>a ]doctor.",
    "no_article": "I love [the >]nature.",
    "no_a_with_plural": "They are [a >]good students.",
    "preposition": "It depends [of>on] you.",
    "takes": "I listen [>to ]music.",
    "takes_no": "We discuss [about >]it.",
    "no_preposition": "I was there [in >]yesterday.",
    "order": "I know where [is it>it is].",
    "missing": "I want [>to ]go.",
    "extra": "You must [to >]go.",
    "repeated": "It is [the >]the end.",
    "usual": "We [make>do] research.",
}


def reason_for(case):
    pattern = r"\[(.*)>(.*)\]"
    source, (edit,) = edits_from(regex.sub(pattern, r"\1", case), regex.sub(pattern, r"\2", case))
    return diagnose(source, edit)


@pytest.mark.parametrize("code", CODES)
def test_each_reason_is_given_for_its_own_kind_of_edit(code):
    reason = reason_for(CASES[code])
    assert reason.code == code
    assert "**" not in str(reason)


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("We discuss [about >]it.", "*discuss* takes no *about* here."),
        ("He can also [goes>go].", "After *can*, use the base form of the verb: *go*."),
        (
            "[Government>The government] helps.",
            "You need the article *the* before *Government* here.",
        ),
        (
            "Scientific [researches>research] helps.",
            "*research* is uncountable here, so it has no plural.",
        ),
        (
            "They [researches>research] it.",
            "The verb must match its subject: *research*, not *researches*.",
        ),
        ("I [am agree>agree].", "You do not need *am* here."),
    ],
)
def test_a_reason_names_the_right_words(case, expected):
    assert str(reason_for(case)) == expected


def test_a_correction_survives_the_broker_and_braces_stay_text():
    reasons = (Reason("comma", word="{old}"), Reason("spelling", "bigg", "big"))
    correction = Correction(Span(2, 9), "x", reasons, 0.8)
    assert Correction.from_dict(asdict(correction)) == correction
    assert correction.kind == "spelling"
    assert correction.reason.startswith("Put a comma after *{old}*.")
