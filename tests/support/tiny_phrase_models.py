"""Tiny seeded models with the same files as the real ones. What they say is noise."""

import pytest
from tokenizers import ByteLevelBPETokenizer, processors

TEXT = """It is a big large huge enormous important problem . Big Large However However I mean or in
other words Text : an a on by depends relies picked it up the play key role we find discover"""


def roberta_tokenizer():
    tokenizer = ByteLevelBPETokenizer()
    special = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    tokenizer.train_from_iterator([TEXT] * 2, 500, special_tokens=special, show_progress=False)
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    return tokenizer


@pytest.fixture(scope="session")
def tiny_phrase_models(tmp_path_factory):
    """Folders by role, as the setting PHRASE_MODELS takes them."""
    import torch
    import transformers

    torch.manual_seed(0)
    roberta = roberta_tokenizer()
    size = {
        "vocab_size": roberta.get_vocab_size(),
        "hidden_size": 32,
        "intermediate_size": 64,
        "num_hidden_layers": 2,
        "num_attention_heads": 4,
        "initializer_range": 0.2,
    }
    as_wide_as_the_real_one = {"hidden_size": 768, "initializer_range": 0.03}
    as_wide_as_the_judge = {"hidden_size": 384, "initializer_range": 0.05}
    labels = {0: "contradiction", 1: "entailment", 2: "neutral"}
    made = {
        "gap_filler": (
            transformers.RobertaForMaskedLM(
                transformers.RobertaConfig(**size | as_wide_as_the_real_one)
            ),
            roberta,
        ),
        "entailment": (
            transformers.RobertaForSequenceClassification(
                transformers.RobertaConfig(**size | as_wide_as_the_judge, id2label=labels)
            ),
            roberta,
        ),
    }
    folders = {role: tmp_path_factory.mktemp(role) for role in made}
    for role, (model, tokenizer) in made.items():
        model.save_pretrained(folders[role])
        tokenizer.save(str(folders[role] / "tokenizer.json"))
    return folders


@pytest.fixture(scope="session")
def tiny_phrase_weights(tiny_phrase_models, tmp_path_factory):
    """The shipped weights, passed off as the tiny models'."""
    from paraphrase_engine.inference.snapshots import snapshots_of
    from paraphrase_engine.phrases.judge.weights import Weights

    folder = tmp_path_factory.mktemp("weights")
    Weights.load().fitted_with(snapshots_of(tiny_phrase_models)).save(folder)
    return folder
