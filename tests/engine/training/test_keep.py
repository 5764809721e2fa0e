from dataclasses import replace

import pytest
import torch

from paraphrase_engine.errors import InputError
from paraphrase_engine.evaluation.keep_tables import lstm_outputs
from paraphrase_engine.sentences.keep import checkpoints, lstm
from paraphrase_engine.sentences.keep.retrieval import TripleGraph
from paraphrase_engine.sentences.keep.searches import Beams
from paraphrase_engine.sentences.keep.settings import ABLATIONS, ModelSettings, TrainingSettings
from paraphrase_engine.sentences.keep.words import END
from paraphrase_engine.training.keep.embeddings import start_from_glove, transe
from paraphrase_engine.training.keep.pairs import read_pairs, read_training_pairs
from paraphrase_engine.training.keep.recipes import train_lstm

CPU = torch.device("cpu")
GRAPH = TripleGraph([("big", "Synonym", "large"), ("quit", "Synonym", "give up")])
PAIRS = [("a big dog", "a large dog"), ("i quit", "i give up"), ("so what", "and then")]
TRAINING = TrainingSettings(epochs=25, batch_size=2, learning_rate=0.005)


@pytest.fixture(autouse=True)
def one_thread():
    torch.set_num_threads(1)


@pytest.mark.parametrize("without", [None, *ABLATIONS])
def test_the_lstm_learns_its_pairs(tmp_path, without):
    path = tmp_path / "model.safetensors"
    train_lstm(PAIRS, GRAPH, TRAINING, path, CPU, vocabulary=50, without=without)
    for beam in (0, 4):
        outputs = lstm_outputs(path, GRAPH, [source for source, _ in PAIRS], CPU, beam)
        assert [found[0] for found in outputs] == [answer for _, answer in PAIRS]


def test_a_word_outside_the_vocabulary_is_repeated(tmp_path):
    path = tmp_path / "model.safetensors"
    pairs = [(f"who is {name}", f"{name} is who") for name in ("kofi", "mei", "olga")]
    train_lstm(pairs, GRAPH, replace(TRAINING, epochs=10), path, CPU, vocabulary=2)
    for beam in (0, 4):
        assert lstm_outputs(path, GRAPH, ["who is zainab"], CPU, beam)[0][0] == "zainab is who"


def test_a_beam_finds_the_sentence_that_a_greedy_choice_misses():
    tokens = torch.tensor([END, 5, 6])
    after = {END: [0, 0.6, 0.4], 5: [0.4, 0.3, 0.3], 6: [1, 0, 0]}
    beams = Beams(1, 2, CPU)
    for _ in range(3):
        chances = torch.tensor([after[token] for token in beams.before[0, :, -1].tolist()])
        beams.extend(tokens, chances.log()[None, :, None])
    assert beams.outputs()[0][0] == [END, 6, END, END]


def test_training_keeps_the_best_epoch_and_stops_when_the_score_stops_rising(tmp_path):
    best, two = tmp_path / "best.safetensors", tmp_path / "two.safetensors"
    scores = [1, 3, 2, 3, 9]
    for _ in range(2):
        train_lstm(PAIRS, GRAPH, TRAINING, best, CPU, vocabulary=50, score=lambda _: scores.pop(0))
    train_lstm(PAIRS, GRAPH, replace(TRAINING, epochs=2), two, CPU, vocabulary=50)
    assert scores == [9]
    torch.testing.assert_close(checkpoints.load(best)[0], checkpoints.load(two)[0])


def test_a_resumed_run_equals_an_unbroken_one(tmp_path):
    whole, broken = tmp_path / "whole.safetensors", tmp_path / "broken.safetensors"
    for path, epochs in ((whole, 3), (broken, 1), (broken, 3)):
        train_lstm(PAIRS, GRAPH, replace(TRAINING, epochs=epochs), path, CPU, vocabulary=50)
    torch.testing.assert_close(checkpoints.load(whole)[0], checkpoints.load(broken)[0])
    with pytest.raises(InputError, match="other data or settings"):
        train_lstm(PAIRS[:2], GRAPH, TRAINING, broken, CPU, vocabulary=50)


def test_transe_puts_each_tail_near_its_head_plus_relation():
    torch.manual_seed(0)
    triples = torch.tensor([[head, head % 2, head + 8] for head in range(8)])
    concepts, relations = transe(triples, 16, epochs=300)
    distances = torch.cdist(concepts[:8] + relations[triples[:, 1]], concepts[8:])
    assert distances.argmin(dim=1).tolist() == list(range(8))


def test_glove_fills_the_first_dimensions(tmp_path):
    model = lstm.LstmKeep(ModelSettings(words=("</s>", "<unk>", "dog")), GRAPH)
    (tmp_path / "glove.txt").write_text("cat 1 1\ndog 0.5 -2\n")
    start_from_glove(model, tmp_path / "glove.txt")
    assert model.words.weight[2, :2].tolist() == [0.5, -2]


def test_pairs_groups_and_substitutes_are_read(tmp_path):
    (tmp_path / "a.tsv").write_bytes('\ufeff"a"\t"b"\r\n\r\nc\t\td\te\r\n'.encode())
    (tmp_path / "b.jsonl").write_text(
        '{"text": "Big dog", "start": 0, "end": 3, "gold": {"fat": 1}}'
    )
    assert read_training_pairs([tmp_path / "a.tsv", tmp_path / "b.jsonl"], None, 1) == [
        ("a", "b"), ("c", "d"), ("d", "e"), ("e", "c"), ("Big dog", "Fat dog"),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.tsv", b"a\tb\na,b\n", "line 2: expected two or more sentences"),
        ("a.tsv", b"caf\xe9\tbar", "not UTF-8"),
        ("a.tsv", b"\n", "is empty"),
        ("a.tsv", b"a\tb\t1\nc\td\t0", "column of numbers"),
        ("a.tsv.gz", b"a\tb", "Cannot read"),
    ],
)
def test_a_bad_file_of_pairs_is_explained(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_pairs(tmp_path / name)
