"""The coach on tiny models, which find every idea kept, and on the real ones where they are."""

import json

import pytest

from paraphrase_engine.inference.snapshots import find_snapshot
from prefer_web.coach import readers
from tests.support.rewriting import save_entailment_model, tiny_tokenizer

SOURCE = (
    "Teenagers fall asleep late because their body clocks shift during puberty. "
    "Students who sleep less than seven hours find it harder to remember new information."
)
COPY = "I know that students who sleep less than seven hours find it harder to remember."
OWN = "Lee says that puberty makes the young sleepy later, and short nights hurt the memory."


@pytest.fixture(scope="session")
def tiny_coach_models(tmp_path_factory):
    import torch
    from transformers import BertConfig, BertModel

    torch.manual_seed(0)
    folder, tokenizer = tmp_path_factory.mktemp("coach"), tiny_tokenizer()
    size = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 1}
    model = BertModel(BertConfig(vocab_size=len(tokenizer), num_hidden_layers=1, **size))
    model.save_pretrained(folder / "similarity")
    tokenizer.save_pretrained(folder / "similarity")
    save_entailment_model(folder / "entailment", tokenizer, "entailment")
    return {role: str(folder / role) for role in ("similarity", "entailment")}


@pytest.fixture
def tiny_coach(tiny_coach_models, monkeypatch):
    """This process does the worker's turns, with one question to a turn."""

    def ask(task, *args):
        return json.loads(json.dumps(task(*json.loads(json.dumps(args)))))

    monkeypatch.setattr(readers, "coach_models", lambda: tiny_coach_models)
    monkeypatch.setattr("prefer_web.coach.reports.ask", ask)
    monkeypatch.setattr("prefer_web.coach.tasks.TURN_SECONDS", 0)
    readers.reader_of.cache_clear()
    readers.coach_loader().load()


@pytest.fixture(scope="session")
def real_coach():
    if not all(map(find_snapshot, readers.coach_models().values())):
        pytest.skip("The coach's models are not downloaded.")
    return readers.coach_loader().load()
