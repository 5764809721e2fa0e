"""Tiny seeded models with the same files as the real ones. What they say is noise."""

import pytest
from tokenizers import ByteLevelBPETokenizer, SentencePieceUnigramTokenizer, processors
from tokenizers.models import Unigram

TEXT = """It is a big large huge enormous important problem . Big Large However However I mean or in
other words Text : an a on by depends relies picked it up the play key role we find discover"""


def roberta_tokenizer():
    tokenizer = ByteLevelBPETokenizer()
    special = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    tokenizer.train_from_iterator([TEXT] * 2, 500, special_tokens=special, show_progress=False)
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    return tokenizer


def _t5_tokenizer():
    special = ["<pad>", "</s>", "<unk>", "<extra_id_0>", "<extra_id_1>"]
    pieces = [*special, "▁", *"abcdefghijklmnopqrstuvwxyz", *(f"▁{w}" for w in TEXT.split())]
    tokenizer = SentencePieceUnigramTokenizer()
    tokenizer.model = Unigram([(piece, -1.0) for piece in dict.fromkeys(pieces)], unk_id=2)
    tokenizer.add_special_tokens(special)
    return tokenizer


@pytest.fixture(scope="session")
def tiny_phrase_models(tmp_path_factory):
    """Folders by role, as the setting PHRASE_MODELS takes them."""
    import torch
    import transformers

    torch.manual_seed(0)
    roberta, t5 = roberta_tokenizer(), _t5_tokenizer()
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
    t5_config = transformers.T5Config(
        vocab_size=t5.get_vocab_size(), d_model=32, d_kv=8, d_ff=64, num_layers=2, num_heads=4
    )
    t5_config.decoder_start_token_id = 0
    made = {
        "gap_filler": (
            transformers.RobertaForMaskedLM(
                transformers.RobertaConfig(**size | as_wide_as_the_real_one)
            ),
            roberta,
        ),
        "infiller": (transformers.T5ForConditionalGeneration(t5_config), t5),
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
