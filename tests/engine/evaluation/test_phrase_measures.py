import pytest

from paraphrase_engine.english.spans import Span
from paraphrase_engine.errors import InputError
from paraphrase_engine.evaluation.phrase_measures import answered, f_at_10, top
from paraphrase_engine.training.phrases.benchmark_files import Item, read_benchmark
from paraphrase_engine.training.phrases.lessons import from_edited_sentences


def test_top_k_ignores_case_and_counts_no_answer_as_a_miss():
    items = [Item("big", Span(0, 3), {"large": 1})] * 4
    answers = [["Large"], ["huge", "large"], ["huge"], []]
    assert (top(1, items, answers), top(5, items, answers)) == (0.25, 0.5)
    assert answered(2, answers) == 0.25


def test_f_at_10_pools_lemmas_without_duplicates_or_the_target():
    items = [
        Item("ran", Span(0, 3), {"sprint": 0.5, "dash": 0.1, "jog": 1}, "VERB"),
        Item("dog", Span(0, 3), {f"w{n}": 1 for n in range(15)}, "NOUN"),
    ]
    answers = [["sprinted", "sprints", "running", "walked"], ["w1"]]
    # Two hits; sprint, walk and w1 returned; three gold answers, and ten of fifteen.
    assert f_at_10(items, answers) == 2 * 2 / (3 + 13)


def test_a_bad_benchmark_line_is_named(tmp_path):
    (path := tmp_path / "b.jsonl").write_text(
        '{"text": "big", "start": 0, "end": 3}\n\n{"text": 1}'
    )
    with pytest.raises(InputError, match="line 3"):
        read_benchmark(path)


def test_an_edited_sentence_teaches_its_changes_of_several_words(tmp_path):
    (path := tmp_path / "pairs.tsv").write_text(
        "We all take part in the games.\tWe all enter the games.\n"
    )
    lesson = from_edited_sentences([path])[0]
    assert (lesson.slot.phrase, lesson.gold, lesson.listed) == ("take part in", {"enter": 1}, False)
