import pytest

from paraphrase_engine.library.builds.pipeline import write_source
from paraphrase_engine.library.builds.request import Request
from paraphrase_engine.phrases.answers import Level, Method
from paraphrase_engine.phrases.suggester import Suggester
from tests.support.library import add_source
from tests.support.phrases import ask, results, wordings

ENTRIES = """asap,as soon as possible
find out,ascertain
put off,postpone
a lot of,a great deal of
kid,child
cops,police officers
good,very good
ok,acceptable
two,a couple of
can't,cannot
depend on,hinge upon
discuss,talk about
collect,pick up
know,be aware of
help,assistance
found,establish
build,construct
vlog,livestream
bit,a small part"""


@pytest.fixture
def suggester(store):
    entries = {phrase: {other: 1} for phrase, other in (e.split(",") for e in ENTRIES.split("\n"))}
    add_source(store, "school", paraphrases=entries, format="list")
    return Suggester(store.current())


def schools(suggester, text, **options):
    found = ask(suggester, text, **options).suggestions
    after = results(suggester, text, **options)
    return [result for each, result in zip(found, after, strict=True) if each.from_school]


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("Reply [ASAP], please.", "Reply as soon as possible, please."),
        ("[Asap]", "As soon as possible"),
        ("It is a [good] plan.", "It is a very good plan."),
        ("It is a [ok] plan.", "It is an acceptable plan."),
        ("I saw [two] dogs.", "I saw a couple of dogs."),
        ("We [can’t] go.", "We cannot go."),
        ("She [finds out] why.", "She ascertains why."),
        ("We learn by [finding out] why.", "We learn by ascertaining why."),
        ("She [found] out why.", "She ascertained why."),
        ("She [found it out].", "She ascertained it."),
        ("We want [to find out] why.", "We want to ascertain why."),
        ("Yesterday she [put off] the trip.", "Yesterday she postponed the trip."),
        ("We will [put off] the trip.", "We will postpone the trip."),
        ("The [kids] left.", "The children left."),
        ("The [kids]' toys broke.", "The children's toys broke."),
        ("A [kid's] toy broke.", "A child's toy broke."),
        ("A [cop] came.", "A police officer came."),
        ("It [depends] on luck.", "It hinges upon luck."),
        ("We [discussed] about it.", "We talked about it."),
        ("She [collected] it today.", "She picked it up today."),
        ("I [know] the risks.", "I am aware of the risks."),
        ("You must [know] the risks.", "You must be aware of the risks."),
        ("The students [knew] the risks.", "The students were aware of the risks."),
        ("She has [known] the risks.", "She has been aware of the risks."),
        ("She has [vlogged] it.", "She has livestreamed it."),
        ("I ate a [bit] today.", "I ate a small part today."),
    ],
)
def test_an_entry_comes_first_and_fits_its_sentence(suggester, text, result):
    assert schools(suggester, text)[:1] == [result] == results(suggester, text)[:1]
    assert not ask(suggester, text).suggestions[0].doubtful


@pytest.mark.parametrize(
    "text",
    ["She [helped] me.", "We [find] it.", "The [building] fell.", "Stone [buildings] are old."],
)
def test_an_entry_is_not_forced_on_another_word_that_looks_like_it(suggester, text):
    assert schools(suggester, text) == []


@pytest.mark.parametrize("level", Level)
def test_neither_the_level_nor_the_cut_at_ten_hides_an_entry(store, level):
    words = "huge vast great giant immense massive enormous colossal gigantic hefty bulky mighty"
    weights = {word: 1 / 10**place for place, word in enumerate(words.split())}
    add_source(store, "school", paraphrases={"big": weights}, format="list")
    add_source(store, "table", paraphrases={"big": {"large": 0.9, "huge": 0.5}})
    assert wordings(Suggester(store.current()), "A [big] dog.", level=level) == words.split()


def test_only_an_uploaded_list_is_the_schools_and_the_block_list_still_holds(store, tmp_path):
    (path := tmp_path / "list.csv").write_text("phrase,paraphrase\nbig,vast\nbig,huge\n")
    with store.workspace() as folder:
        store.publish("ours", write_source(Request("ours", (str(path),)), folder))
    add_source(store, "table", paraphrases={"big": {"large": 0.5}})
    store.block(["huge"])
    found = ask(Suggester(store.current()), "A [big] dog.").suggestions
    assert [(each.text, each.from_school) for each in found] == [("vast", True), ("large", False)]


def test_the_papers_methods_treat_the_list_as_any_other_table(suggester):
    assert wordings(suggester, "A [good] plan.", method=Method.PRW) == []
