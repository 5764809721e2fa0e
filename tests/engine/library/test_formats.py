import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraphrase_engine.english.spans import phrase_key
from paraphrase_engine.errors import InputError
from paraphrase_engine.library.keys import table_key
from paraphrase_engine.library.languages import guess_language, language_code
from paraphrase_engine.library.records import Neighbour

# German, English, P(German | English), P(English | German)
BILINGUAL = [
    ("groß", "big", 0.6, 0.5),
    ("groß", "large", 1.0, 0.5),
    ("riesig", "big", 0.4, 0.25),
    ("riesig", "huge", 1.0, 0.75),
    ("nicht", "do n&apos;t", 1.0, 0.5),
    ("nicht", "not", 1.0, 0.5),
    ("nicht ,", "not ,", 1.0, 1.0),
]


@pytest.mark.parametrize(
    "line",
    [
        "{f} ||| {e} ||| {to_f} 0.1 {to_e} 0.1",
        "{f} ||| {e} ||| {to_f} 0.1 {to_e} 0.1 2.718",
        "{f} ||| {e} ||| {to_f} 0.1 {to_e} 0.1 ||| 0-0 ||| 3 2 1 ||| |||",
        "{f} ||| {e} ||| (0) ||| (0) ||| {to_f} 0.1 {to_e} 0.1 2.718",
        "{e} ||| {f} ||| {to_e} 0.1 {to_f} 0.1 2.718 ||| 0-0",
    ],
)
def test_moses_tables_pivot_as_in_the_paper(load, line):
    library = load("\n".join(line.format(f=f, e=e, to_f=a, to_e=b) for f, e, a, b in BILINGUAL))
    assert library.paraphrases("big") == pytest.approx({"large": 0.6 * 0.5, "huge": 0.4 * 0.75})
    assert library.paraphrases("huge") == pytest.approx({"big": 0.25})
    assert library.paraphrases("not") == {"don't": 0.5}
    assert [each.text for each in library.translations("big", "de")] == ["groß", "riesig"]


def test_pivot_weights_sum_over_shared_translations(load):
    rows = [("groß", "big"), ("groß", "large"), ("breit", "big"), ("breit", "large")]
    library = load("".join(f"{f} ||| {e} ||| 0.5 1 0.4 1\n" for f, e in rows))
    assert library.paraphrases("big") == pytest.approx({"large": 2 * 0.5 * 0.4})


def test_ppdb_of_both_releases(load):
    library = load(
        "[JJ] ||| big ||| large ||| Lex(e|f)=60 p(e|f)=1 p(e|f,LHS)=9 p(f|e)=9 ||| 0-0\n"
        "[JJ] ||| big ||| huge ||| -logp(e1|e2)=9 -logp(e2|e1)=2 ||| 0-0 ||| Equivalence\n"
        "[JJ] ||| big ||| small ||| -logp(e2|e1)=2 ||| 0-0 ||| Exclusion\n"
        "[NP] ||| big [NN,1] ||| vast [NN,1] ||| -logp(e2|e1)=3 ||| 0-0 ||| Equivalence\n"
        "[NP] ||| big [NN,1] ||| [NN,1] of size ||| -logp(e2|e1)=3 ||| 0-0 ||| Equivalence\n"
    )
    expected = {"large": math.exp(-1), "huge": math.exp(-2), "vast": math.exp(-3)}
    assert library.paraphrases("big") == pytest.approx(expected, rel=1e-4)


def test_meteor_loses_only_the_entry_that_lacks_a_line(load):
    library = load("0.25\nbig\nlarge\n0.125\nbig\n0.0625\nbig\nhuge\n1.0\n1\none\n0.5\nbig\nvast\n")
    assert library.paraphrases("big") == {"vast": 0.5, "large": 0.25, "huge": 0.0625}
    assert library.paraphrases("1") == {"one": 1}
    assert library.sources[0].description.skipped[0].startswith("file1, line 4: expected")


@pytest.mark.parametrize(
    "content",
    [
        "dog\tIsA\tdomestic_animal\nleash\tUsedFor\tdog\n",
        "IsA\tdog\tdomestic animal\t1\nUsedFor\tleash\tdog\t1\n",
        "dog,IsA,domestic animal\nleash,UsedFor,dog\n",
        '/a/[1]\t/r/IsA\t/c/en/dog/n\t/c/en/domestic_animal\t{"weight": 1.0}\n'
        '/a/[2]\t/r/UsedFor\t/c/en/leash\t/c/en/dog\t{"weight": 1.0}\n'
        '/a/[3]\t/r/Synonym\t/c/fr/chien\t/c/en/dog\t{"weight": 2.0}\n',
    ],
)
def test_concept_graphs(load, content):
    assert set(load(content).neighbours("dog")) == {
        Neighbour("IsA", "domestic animal", 1, outgoing=True),
        Neighbour("UsedFor", "leash", 1, outgoing=False),
    }


@pytest.mark.parametrize(
    "text",
    [
        "Dr. Lee sold the old house, and left. We miss the house.\n",
        "Dr. Lee sold the\nold house, and\nleft. We miss\nthe house.\n\nIt was sold cheap.\n",
    ],
)
def test_english_text_becomes_sentences(load, text):
    found = [each.text for each in load(text, title="A story").examples(["house"])]
    assert sorted(found) == ["Dr. Lee sold the old house, and left.", "We miss the house."]


@given(st.text(max_size=30))
def test_a_table_key_is_a_key_or_nothing(text):
    assert phrase_key(table_key(text)) == table_key(text)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("We would like to thank you for the report.", "en"),
        ("obsequious", "en"),
        ("Jeg vil gerne takke Dem for betænkningen, som er meget vigtig.", "da"),
        ("這個問題對我們來說很重要", "zh-hant"),
        ("这个问题对我们来说很重要", "zh-hans"),
        ("この問題はとても大切です", "ja"),
        ("Watoto wanasoma vitabu vyao shuleni kila siku asubuhi", ""),
    ],
)
def test_languages_are_recognised(text, code):
    assert guess_language([text]) == code


def test_language_tags():
    tags = ["DA", "dan", "es-LA", "zh_TW", "zh-CN"]
    assert [language_code(tag) for tag in tags] == ["da", "da", "es", "zh-hant", "zh-hans"]
    with pytest.raises(InputError, match="not a language code"):
        language_code("Danish!")
