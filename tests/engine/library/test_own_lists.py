import io

import openpyxl
import pytest

from paraphrase_engine.errors import InputError
from paraphrase_engine.spreadsheets import write_csv, write_xlsx


def notes(library):
    return " ".join(library.sources[0].description.notes)


def pairs(library):
    return {phrase: set(library.paraphrases(phrase)) for phrase in ("big", "get")}


def workbook(*rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        "big,large,1\nbig,naïve,0.5\n",
        "\ufeffPhrase,Paraphrase,Weight\r\nBig,Large,1\r\n,,\r\n\r\n big , naïve ,0.5\r\n",
        "Unit 3 words;;\n;;\nphrase;paraphrase;weight\nbig;large;1,0\nbig;naïve;0,5\n",
        "big\tlarge\t100%\nbig\tnaïve\t50%\n".encode("utf-16"),
        "Weight,Notes,Synonym,Word\n4,Easy.,large,big\n2,,naïve,big\n",
        "Wort,Umschreibung,Gewicht\nbig,large,\nbig,naïve,0.5\n",
        "1,big,large,1\n2,big,naïve,0.5\n",
        "phrase,paraphrase,weight\nbig,large,１\nbig,naïve,０．５\n",
        workbook(
            ["My list"],
            [],
            ["Phrase", "Paraphrase", "Weight"],
            ["big", "large"],
            ["big", "naïve", 0.5],
        ),
    ],
)
def test_a_teachers_list_however_it_was_saved(load, content):
    library = load(content)
    assert library.paraphrases("big") == {"large": 1, "naïve": 0.5}
    assert library.sources[0].description.counts == {"paraphrases": 2}
    assert library.sources[0].description.skipped == ()


def test_a_list_in_a_windows_code_page(load):
    content = "phrase;paraphrase\nhate;dislike\nhate;can’t stand\n".encode("cp1252")
    library = load(content)
    assert set(library.paraphrases("hate")) == {"dislike", "can't stand"}
    assert "read as Windows-1252, in which row 3 is “hate, can’t stand”" in notes(library)


def test_a_list_in_another_code_page_shows_how_it_reads(load):
    content = "phrase,paraphrase\nhate,can’t stand\n".encode("mac_roman")
    assert "canÕt stand" in notes(load(content))
    assert set(load(content, encoding="mac_roman").paraphrases("hate")) == {"can't stand"}


def test_a_glossary_in_a_code_page_is_not_taken_for_western_letters(load):
    content = "important,重要\nbig,很大\n".encode("gbk")
    with pytest.raises(InputError, match="encoding is not UTF-8"):
        load(content)
    with pytest.raises(InputError, match="encoding is not Windows-1252"):
        load(b"phrase,paraphrase\n" + content)
    assert load(content, encoding="gbk").translations("important", "zh-hans")[0].text == "重要"


def test_several_paraphrases_in_a_cell_or_a_row(load):
    library = load('phrase,paraphrase 1,paraphrase 2\nbig,"large, huge",vast/great\n')
    assert set(library.paraphrases("big")) == {"large", "huge", "vast", "great"}


def test_a_line_break_parts_paraphrases_but_not_a_phrase(load):
    library = load(workbook(["Phrase", "Paraphrase"], ["find\nout", "discover\nlearn about"]))
    assert set(library.paraphrases("find out")) == {"discover", "learn about"}


def test_entries_are_not_mistaken_for_a_header(load):
    library = load("in other words,to put it better\nword,synonym of it\nbig,large\n")
    assert library.sources[0].description.counts == {"paraphrases": 3}


def test_bad_rows_of_a_list_are_named(load):
    good = "".join(f"big,large {n},1\n" for n in range(5))
    library = load(good + ',vast,1\nbig,huge,heavy\nbig,vast,"1,250"\n')
    assert [line[:32] for line in library.sources[0].description.skipped] == [
        "file1, row 6: the phrase or its ",
        "file1, row 7: the weight 'heavy'",
        "file1, row 8: the weight '1,250'",
    ]


def test_a_glossary_is_not_taken_for_paraphrases(load):
    with pytest.raises(InputError, match="column B is not English"):
        load("phrase,paraphrase\nimportant,重要\nbig,很大\n")
    library = load("important,重要\nbig,很大\n")
    assert library.paraphrases("big") == {}
    assert library.translations("important", "zh-hans")[0].text == "重要"


def test_one_foreign_cell_is_one_bad_row(load):
    library = load("big\tlarge\nbig\thuge\nbig\t非常非常大\nbig\tvast\n")
    assert set(library.paraphrases("big")) == {"large", "huge", "vast"}
    assert library.sources[0].description.skipped_count == 1


@pytest.mark.parametrize(
    ("content", "note"),
    [
        (
            "big,large,huge\nget,obtain\n",
            "column A was read as the phrase, with paraphrases in B, C",
        ),
        ("big\tlarge\thuge\t1\nget\tobtain\t\t1\n", "with paraphrases in B, C."),
        ("phrase,paraphrase\nbig,large,huge\nget,obtain\n", "some columns have no heading"),
        ("big,adj,large,huge\nget,verb,obtain\n", "columns left out: B (“adj”)"),
        ("big,large,huge,A1\nget,obtain,,B2\n", "columns left out: D (“A1”)"),
        ("big,large,huge,很大\nget,obtain,,得到\n", "columns left out: D (“很大”)"),
        ("big,large/huge,It is big.\nget,obtain,We get it.\n", "left out: C (“It is big.”)"),
        (
            "Word,Part of speech,Similar words\nbig,adj,large/huge\nget,verb,obtain\n",
            "columns left out: B (“Part of speech”)",
        ),
        ("Basic,Advanced\nbig,large/huge\nget,obtain\n", "row 1 was taken for headings"),
        ("palabra;sinónimos\nbig;large, huge\nget;obtain\n", "row 1 was taken for headings"),
        ("synonyms,entry\nlarge/huge,big\nobtain,get\n", "column B was read as the phrase"),
        ("word,opposite,try this\nbig,small,large/huge\nget,give,obtain\n", "B (“opposite”)"),
        (
            write_xlsx({"One": [["big", "large", "huge"], ["get", "obtain"]], "Two": [["a", "b"]]}),
            "only the first sheet was read, and not “Two”",
        ),
    ],
    ids=range(13),
)
def test_what_was_assumed_or_left_out_is_noted(load, content, note):
    library = load(content)
    assert pairs(library) == {"big": {"large", "huge"}, "get": {"obtain"}}
    assert library.sources[0].description.counts == {"paraphrases": 3}
    assert note in notes(library)


def test_a_plain_list_with_headings_needs_no_note(load):
    assert notes(load("phrase,paraphrase\nbig,large\n")) == ""


@pytest.mark.parametrize(
    "header", ["Word,Topic,Try this", "Entry,Kind,Instead", "单词,主题,近义词", "word,opposite,"]
)
def test_headings_that_leave_a_doubt_are_asked_for(load, header):
    with pytest.raises(InputError, match=r"row 1: the headings .* Put the heading “phrase” above"):
        load(f"{header}\nbig,size,large\nget,action,obtain\n")


@pytest.mark.parametrize("header", [[], [("phrase", "paraphrase")]])
def test_a_partly_filled_list_gives_the_rows_that_are_filled(load, header):
    blank = [(f"thing {number}", "") for number in range(40)]
    library = load(write_csv([*header, ("big", "large"), *blank, ("很大", ""), ("get", "obtain")]))
    assert pairs(library) == {"big": {"large"}, "get": {"obtain"}}
    assert library.sources[0].description.skipped == ()
    assert "they have no paraphrase: 41 (row" in notes(library)


def test_a_list_that_is_not_filled_at_all_says_so(load):
    with pytest.raises(InputError, match="has no paraphrases"):
        load("phrase,paraphrase\nbig,\n")
