import pytest

from paraphrase_engine.corrections.agreement import with_its_determiner
from paraphrase_engine.corrections.diagnosis import diagnose
from paraphrase_engine.corrections.placement import Judged
from paraphrase_engine.corrections.screen import Screen
from tests.support.corrections import edits_from


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("We got many useful informations.", "We got a lot of useful information."),
        ("We got too many informations.", "We got too much information."),
        ("These informations helped.", "This information helped."),
        ("We got the informations.", "We got the information."),
    ],
)
def test_the_determiner_changes_with_an_uncountable_noun(sentence, expected):
    source, (edit,) = edits_from(sentence, sentence.replace("informations", "information"))
    judged = with_its_determiner(Screen(source), Judged(edit, diagnose(source, edit), 1))
    assert source.edited([judged.edit]) == expected


@pytest.mark.parametrize(
    ("noun", "expected"),
    [("research", "We do research."), ("research project", "We do a research project.")],
)
def test_a_new_verb_takes_the_article_from_an_uncountable_object(noun, expected):
    source, (edit,) = edits_from(f"We make a {noun}.", f"We do a {noun}.")
    judged = with_its_determiner(Screen(source), Judged(edit, diagnose(source, edit), 1))
    assert source.edited([judged.edit]) == expected
