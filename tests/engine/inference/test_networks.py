import pytest
import torch
import transformers
from torch.testing import assert_close

from paraphrase_engine.errors import InputError
from paraphrase_engine.inference.devices import Backend, cpu_backend
from paraphrase_engine.inference.entailment import Entailment
from paraphrase_engine.inference.machine import has_int8_kernels
from paraphrase_engine.inference.networks.bert import Bert
from paraphrase_engine.inference.networks.deberta import Deberta
from tests.support.rewriting import SENTENCE, save_entailment_model, tiny_tokenizer

EXACT = Backend(torch.device("cpu"), "float32")
IDS = [0, 40, 41, 42, 43, 44, 2]
CLOSE = {"atol": 1e-4, "rtol": 1e-4, "check_device": False}


@pytest.mark.parametrize("role", ["gap_filler", "entailment"])
def test_the_encoder_matches_transformers(tiny_phrase_models, role):
    reference = transformers.AutoModel.from_pretrained(tiny_phrase_models[role])
    bert, texts = Bert(tiny_phrase_models[role], EXACT), [IDS, IDS[:3], IDS[::-1] * 3]
    expected = [reference(torch.tensor([ids])).last_hidden_state[0] for ids in texts]
    assert_close(bert.encode(IDS).states[-1], expected[0], **CLOSE)
    assert_close(list(bert.encode_each(texts)), expected, **CLOSE)


def test_a_token_tried_in_its_own_place_gets_its_own_state_whatever_is_tried_beside_it(
    tiny_phrase_models,
):
    bert = Bert(tiny_phrase_models["gap_filler"], EXACT)
    encoded = bert.encode(IDS)
    tried = bert.try_in_place(encoded, 2, [[50], IDS[2:4], [51, 52, 53]], seen=[0, 1, 4, 5, 6])
    assert_close(tried[-1][1:3], encoded.states[-1][2:4], **CLOSE)


def test_entailment_matches_transformers(tiny_phrase_models):
    folder = tiny_phrase_models["entailment"]
    judge = Entailment(folder, EXACT)
    ids = torch.tensor([Bert(folder, EXACT).tokenizer.encode("a big role", "a key role").ids])
    reference = transformers.AutoModelForSequenceClassification.from_pretrained(folder)
    contradiction, entailment, _ = reference(ids).logits[0].softmax(0).logit().tolist()
    assert judge.compare("a big role", ["a key role"]) == [
        pytest.approx({"entailment": entailment, "contradiction": contradiction}, abs=1e-4)
    ]


@pytest.mark.parametrize(
    ("config", "tolerance"), [({}, 1e-4), ({"conv_kernel_size": 3}, 0.1)], ids=["v3", "any other"]
)
def test_deberta_matches_transformers_near_and_far(tmp_path, config, tolerance):
    torch.manual_seed(0)
    tokenizer, texts = tiny_tokenizer(), [SENTENCE * 4, "Many children get aid."]
    folder = save_entailment_model(tmp_path, tokenizer, None, initializer_range=0.2, **config)
    reference = transformers.AutoModelForSequenceClassification.from_pretrained(folder)
    logits = reference(torch.tensor([tokenizer(*texts)["input_ids"]])).logits
    (found,) = Entailment(folder, EXACT).compare(texts[0], texts[1:])
    assert found["entailment"] == pytest.approx((logits[0, 1] - logits[0, 0]).item(), abs=tolerance)


@pytest.mark.skipif(not has_int8_kernels(), reason="needs an x86 processor")
def test_a_quantised_encoder_stays_close_to_float32(tiny_phrase_models):
    exact, quantised = (
        Bert(tiny_phrase_models["gap_filler"], each).encode(IDS).states[-1]
        for each in (EXACT, cpu_backend())
    )
    assert 0 < (quantised - exact).norm() / exact.norm() < 0.05


def test_typed_special_tokens_stay_text(tiny_phrase_models):
    bert = Bert(tiny_phrase_models["gap_filler"], EXACT)
    assert min(bert.ids("a <mask> </s>")) > bert.tokenizer.token_to_id("<mask>")


def test_a_model_of_the_wrong_kind_is_refused_by_name(tiny_phrase_models, tmp_path):
    with pytest.raises(InputError, match="is roberta, not deberta-v2"):
        Deberta(tiny_phrase_models["gap_filler"], EXACT)
    with pytest.raises(InputError, match="cannot be read"):
        Bert(tmp_path, EXACT)
