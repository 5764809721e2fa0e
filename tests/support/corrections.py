"""Tiny real models for corrections, and gates that are set by hand so that tests can foresee them.

The quick pass mends misspellings and nothing else. The backbone knows `MENDED` by heart.
"""

from functools import cache

import pytest
from django.conf import settings

MISTAKEN = "The big dog help many childrens."
MENDED = {
    MISTAKEN: "The big dog helps many children.",
    "We discuss about the problem.": "We discuss the problem.",
    "Becaus I like the colour.": "Because I like the color.",
}


def save_plain_weights(reader_folder, path):
    import torch

    from paraphrase_engine.corrections.detector import Fault, Head, Reader
    from paraphrase_engine.corrections.signals import FULL, QUICK, Quick, Slow
    from paraphrase_engine.corrections.weights import Gate, Weights
    from paraphrase_engine.inference.devices import cpu_backend
    from paraphrase_engine.inference.networks.bert import Bert
    from paraphrase_engine.inference.snapshots import whole_snapshot

    def gate(names, bias, weights):
        made = Gate(names).requires_grad_(False)
        made.out.weight.zero_()
        made.direct.bias.fill_(bias)
        made.direct.weight[0] = torch.tensor([weights.get(name, 0.0) for name in names])
        return made

    snapshot = whole_snapshot(str(reader_folder))
    head = Head(Reader(Bert(snapshot.folder, cpu_backend())).width).requires_grad_(False)
    head.out.weight.zero_()
    # Enough doubt for the backbone to be asked, and too little for the quick pass to guess.
    head.out.bias.fill_(-8)[Fault.ANY] = -2
    spelling = {Quick.OLD_IS_A_WORD: -9, Quick.LETTERS_CHANGED: -1.5, Quick.NEW_FREQUENCY: 0.1}
    redrafted = {Slow.MADE: 7, Slow.SHARE_REWORDED: -16, Slow.REST_LIKELY: 1, "kind_wording": -9}
    quick, full = gate(QUICK, 4, spelling), gate(FULL, -3, redrafted)
    Weights(head, quick, full, snapshot.digest, least_clarity=-99).save(path)
    return path


@cache
def tiny_correction_models():
    """The settings that make Prefer use them, but for the backbone."""
    import torch
    from transformers import RobertaConfig, RobertaForMaskedLM

    from tests.support.tiny_phrase_models import roberta_tokenizer

    torch.manual_seed(0)
    folder, tokenizer = settings.DATA_DIR / "tiny-corrections", roberta_tokenizer()
    config = RobertaConfig(
        vocab_size=tokenizer.get_vocab_size(), hidden_size=32, intermediate_size=32,
        num_hidden_layers=2, num_attention_heads=2, max_position_embeddings=514,
    )  # fmt: skip
    RobertaForMaskedLM(config).save_pretrained(folder)
    tokenizer.save(str(folder / "tokenizer.json"))
    weights = save_plain_weights(folder, settings.DATA_DIR / "tiny-corrections.safetensors")
    return {
        "PREFER_PHRASE_GAP_FILLER_MODEL": str(folder),
        "PREFER_CORRECTION_WEIGHTS": str(weights),
    }


@pytest.fixture(scope="session")
def tiny_quick_weights(tiny_phrase_models, tmp_path_factory):
    """For the setting CORRECTION_WEIGHTS, beside `tiny_phrase_models`."""
    path = tmp_path_factory.mktemp("corrections") / "weights.safetensors"
    return save_plain_weights(tiny_phrase_models["gap_filler"], path)


def edits_from(sentence, redraft):
    from paraphrase_engine.corrections.alignment import edits_between
    from paraphrase_engine.corrections.edits import Source

    source = Source.of(sentence)
    return source, edits_between(source, redraft)
