import io
import zipfile
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.translate.phrase_based import phrase_extraction
from thot.common import WordAlignmentMatrix

from paraphrase_engine.english.spans import phrase_key
from paraphrase_engine.errors import InputError
from paraphrase_engine.library.corpus import claims, shards, table
from paraphrase_engine.library.corpus.align import symmetrise
from paraphrase_engine.library.corpus.extract import extract
from paraphrase_engine.library.corpus.tokens import as_written, tokeniser
from paraphrase_engine.library.keys import detokenise
from tests.support.corpus import corpus_tsv, sentence_pairs

PAIRS = sentence_pairs(200)
ENGLISH, SPANISH = ("\n".join(side) + "\n" for side in zip(*PAIRS, strict=True))


@st.composite
def linked_sentence(draw):
    english, foreign = draw(st.integers(1, 8)), draw(st.integers(1, 8))
    link = st.tuples(st.integers(0, english - 1), st.integers(0, foreign - 1))
    return english, foreign, sorted(draw(st.sets(link, max_size=8)))


@given(st.lists(linked_sentence(), min_size=1, max_size=4), st.integers(1, 8))
def test_extraction_finds_the_same_phrases_as_nltk(sentences, limit):
    english, foreign, links = zip(*sentences, strict=True)
    spans = extract(english, foreign, [np.array(each, int).reshape(-1, 2) for each in links], limit)
    expected = []
    for n, (e_words, f_words, points) in enumerate(sentences):
        # NLTK's own limit cuts phrases short, so it runs with none.
        for (e0, e1), (f0, f1), *_ in phrase_extraction("e " * e_words, "f " * f_words, points):
            if max(e1 - e0, f1 - f0) <= limit:
                expected.append((sum(english[:n]) + e0, e1 - e0, sum(foreign[:n]) + f0, f1 - f0))
    assert sorted(zip(*vars(spans).values(), strict=True)) == sorted(expected)


def test_grow_diag_final_and_on_a_worked_example():
    def matrix(rows, columns, points):
        made = WordAlignmentMatrix(rows, columns)
        for point in points:
            made.set(*point)
        return made

    # Both have 0-0 and 5-5. 1-1 and then 1-2 grow from 0-0, and 3-7 joins two unlinked words.
    # 5-3 touches no link and its English word has one, so it stays out.
    forward = matrix(6, 8, [(0, 0), (1, 1), (1, 2), (5, 3), (5, 5)])
    backward = matrix(8, 6, [(0, 0), (7, 3), (5, 5)])
    assert symmetrise(forward, backward).tolist() == [[0, 0], [1, 1], [1, 2], [3, 7], [5, 5]]


@given(st.text("ab Z.,'’-5é!", max_size=30))
def test_english_tokens_are_the_words_of_keys(text):
    tokens = tokeniser("en")(detokenise(text))
    assert [t for t in tokens if any(map(str.isalnum, t))] == phrase_key(detokenise(text)).split()


def test_chinese_and_japanese_are_cut_into_words():
    assert tokeniser("zh-hans")("我们喜欢学习英语") == ["我们", "喜欢", "学习", "英语"]
    assert tokeniser("ja")("私は学生です") == ["私", "は", "学生", "です"]
    assert as_written("学习 英语 abc def") == "学习英语 abc def"


def opus_zip():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("README", "A corpus.")
        archive.writestr("LICENSE", "Free.")
        archive.writestr("Talks.en-es.en", ENGLISH)
        archive.writestr("Talks.en-es.es", SPANISH)
        archive.writestr("Talks.en-es.ids", "en/1.xml\tes/1.xml\t1\t1\n")
        archive.writestr("Talks.en-es.xml", '<?xml version="1.0"?>\n<cesAlign version="1.0"/>')
    return file.getvalue()


def tmx(*more):
    units = "".join(
        f'<tu><tuv xml:lang="es-ES"><seg><ph>&lt;br/&gt;</ph>{spanish}</seg></tuv>'
        f'<tuv xml:lang="EN-GB"><seg><hi>{english}</hi></seg></tuv></tu>'
        for english, spanish in PAIRS
    )
    return f'<?xml version="1.0"?><tmx version="1.4"><body>{units}{"".join(more)}</body></tmx>'


@pytest.mark.parametrize(
    "contents",
    [
        [ENGLISH, SPANISH + "\n\n"],
        [SPANISH.replace("\n", "\r\n"), ENGLISH],
        [corpus_tsv(200)],
        ["".join(f"{n}\t{f}\t{e}\n" for n, (e, f) in enumerate(PAIRS))],
        ["".join(f'"{e}","{f}"\n' for e, f in PAIRS)],
        ["".join(f'"{e}"\t"{f}"\n' for e, f in PAIRS)],
        [opus_zip()],
        [tmx().encode("utf-16")],
    ],
    ids=["two files", "English second", "TSV", "numbered TSV", "CSV", "quoted TSV", "OPUS", "TMX"],
)
def test_parallel_text_gives_paraphrases_translations_and_examples(load, contents):
    library = load(*contents)
    assert next(iter(library.paraphrases("bought"))) == "purchased"
    assert next(iter(library.paraphrases("a big house"))) == "a large house"
    assert library.translations("my brother", "es")[0].text == "mi hermano"
    example = library.examples(["cheap chair"], language="es")[0]
    assert (example.text, example.translation) in PAIRS
    assert library.sources[0].description.counts["sentence_pairs"] == 200


def test_a_tmx_says_which_languages_it_has(load):
    with pytest.raises(InputError, match=r"has no text in fr\. It has: es"):
        load(tmx(), language="fr")


def test_a_chinese_corpus(load):
    subjects = {"We": "我们", "They": "他们", "Students": "学生", "Teachers": "老师"}
    verbs = {"like": "喜欢", "enjoy": "喜欢", "hate": "讨厌", "study": "研究"}
    things = {"music": "音乐", "history": "历史", "films": "电影"}
    rows = [
        f"{s} {v} {t}.\t{subjects[s]}{verbs[v]}{things[t]}。\n"
        for s in subjects
        for v in verbs
        for t in things
    ]
    library = load("".join(rows))
    assert next(iter(library.paraphrases("like music"))) == "enjoy music"
    assert library.translations("like music", "zh-hans")[0].text == "喜欢音乐"
    assert (
        library.examples(["we like music"], language="zh-hans")[0].translation == "我们喜欢音乐。"
    )
    assert library.examples(["we like music"], language="zh-hant")[0].translation == ""


LINKED = [
    ("a big house", "una casa muy grande", "0-0 1-3 2-1"),
    ("a big house", "una casa grande", "0-0 1-2 2-1"),
    ("the large table .", "la mesa grande .", "0-0 1-2 2-1 3-3"),
    ("the big table", "la mesa enorme", "0-0 1-2 2-1"),
]


@pytest.mark.parametrize("flip", [False, True])
def test_given_links_are_counted_exactly_whichever_side_comes_first(load, flip):
    english, spanish, links = zip(*LINKED, strict=True)
    if flip:
        links = [" ".join(link[::-1] for link in line.split()) for line in links]
    library = load(*("\n".join(side) for side in (english, links, spanish)), phrase_words=1)
    # P(grande | big) = 2/3, and P(large | grande) = 1/3.
    assert library.paraphrases("big") == pytest.approx({"large": 2 / 9}, rel=1e-5)
    assert library.paraphrases("a big") == {}


def test_links_that_do_not_fit_are_skipped(load):
    rows = [*LINKED, ("a big door", "una puerta grande", "0-0 9-9")]
    library = load("".join("\t".join(row) + "\n" for row in rows))
    assert library.sources[0].description.skipped[0].startswith("file1, line 5: expected links")


def test_pruning_drops_single_sightings_and_inflates_nothing(load, monkeypatch):
    monkeypatch.setattr(table, "PRUNE_FROM_PAIRS", 1)
    library = load("".join("\t".join(row) + "\n" for row in LINKED), phrase_words=1)
    [translation] = library.translations("big", "es")
    assert (translation.text, translation.weight) == ("grande", pytest.approx(2 / 3))


@pytest.mark.parametrize(("limit", "size"), [("SHARD_PAIRS", 3), ("SHARD_CHARACTERS", 60)])
def test_counts_are_the_same_in_one_shard_or_many(load, monkeypatch, limit, size):
    content = "".join("\t".join(row) + "\n" for row in LINKED * 3)
    whole = load(content)
    monkeypatch.setattr(shards, limit, size)
    sharded = load(content)
    assert sharded.sources[0].description.counts == whole.sources[0].description.counts
    assert sharded.paraphrases("big") == whole.paraphrases("big") != {}


def test_each_shard_is_done_once_and_a_held_one_is_passed_over(tmp_path, monkeypatch):
    monkeypatch.setattr(shards, "SHARD_PAIRS", 2)
    shards.write_shards(tmp_path, [("big", "grande", [(0, 0)])] * 8, "es", 5)
    with claims.free_shard(tmp_path) as held, ThreadPoolExecutor(3) as pool:
        assert sum(pool.map(shards.work_on_next, [tmp_path] * 6)) == 3
        assert claims.unfinished(tmp_path) == [held]
    assert shards.work_on_next(tmp_path)
    assert claims.unfinished(tmp_path) == []
