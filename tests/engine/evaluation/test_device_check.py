import pytest
import torch
from django.core.management import call_command

from paraphrase_engine.errors import InputError
from paraphrase_engine.evaluation import device_check
from paraphrase_engine.inference.devices import Backend
from paraphrase_engine.inference.networks.bert import Bert
from paraphrase_engine.inference.snapshots import snapshots_of
from paraphrase_engine.library.store import Store
from paraphrase_engine.phrases.models import Models
from paraphrase_engine.phrases.suggester import Suggester
from paraphrase_engine.progress import no_progress
from tests.support.library import add_source
from tests.support.phrases import ask
from tests.support.pretend_card import CARD, PretendCard


def test_the_pretend_card_refuses_a_mix_up():
    with PretendCard():
        there = torch.ones(2, device=CARD) * 2
        assert (there.cpu() + torch.ones(2)).tolist() == [3, 3]
        with pytest.raises(AssertionError, match="two devices"):
            there + torch.ones(2)


def test_training_and_decoding_keep_to_their_device_and_agree_with_the_cpu():
    with PretendCard():
        outcomes = list(device_check.check_device(Backend(CARD, "float32"), no_progress, tiny=True))
    assert [each.agrees for each in outcomes] == [True] * 8, outcomes


def test_phrase_models_keep_to_their_device(tiny_phrase_models, tmp_path):
    add_source(store := Store(tmp_path), paraphrases={"big": {"large": 0.5, "enormous": 0.2}})
    with PretendCard():
        models = Models.load(snapshots_of(tiny_phrase_models), Backend(CARD, "float32"))
        assert not ask(Suggester(store.current(), models), "It is a [big] problem.").library_only


def test_the_command_fails_when_the_device_is_wrong(monkeypatch, capsys):
    def faulty(folder, backend):
        bert = Bert(folder, backend)
        if made:
            bert.words = bert.words.flip(0)
        made.append(bert)
        return bert

    made = []
    monkeypatch.setattr(device_check, "Bert", faulty)
    monkeypatch.setattr(device_check, "_WORK", dict(list(device_check._WORK.items())[-2:]))
    with pytest.raises(InputError, match="results differ"):
        call_command("check_device", "--device=cpu", "--tiny")
    assert [line.split()[-1] for line in capsys.readouterr().out.splitlines()[-2:]] == [
        "agrees",
        "DIFFERS",
    ]


def test_the_command_does_not_pass_a_card_that_is_not_there():
    with pytest.raises(InputError, match="nothing to compare"):
        call_command("check_device", "--device=cuda:99")
