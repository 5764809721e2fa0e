"""Tiny real models for rewriting: a Llama that has learnt a few answers by heart, and the rest."""

from dataclasses import replace
from datetime import timedelta
from functools import cache
from pathlib import Path

import pytest
from django.conf import settings

from tests.support.corrections import MENDED, tiny_correction_models
from tests.support.library import add_source, sense, skip_starter
from tests.support.workers import running_worker

SENTENCE = "The big dog helps many children."
VERSIONS = {
    "A large dog assists lots of children.",
    "Many children get aid from the huge dog.",
    "Plenty of children are supported by this large dog.",
}
# Every answer to this one changes its number.
RISKY = "The school has 12 teachers."
_ANSWERS = [(SENTENCE, each) for each in sorted(VERSIONS)] + [
    (RISKY, "There are 20 teachers there.")
]
_TEMPLATE = (
    "{% for m in messages %}{{ m.role }}\n{{ m.content }}<|im_end|>{% endfor %}"
    "{% if add_generation_prompt %}assistant\n{% endif %}"
)


def add_graph(store):
    skip_starter(store)
    add_source(
        store,
        "rewriting",
        paraphrases={"big": {"large": 0.4, "bigger": 0.2, "great": 0.1}, "large": {"huge": 0.3}},
        senses={"help": [sense("verb", "assist")]},
    )


def _lessons():
    from paraphrase_engine.corrections import redrafter
    from paraphrase_engine.sentences.briefs import Brief
    from paraphrase_engine.sentences.drafts.prompt import chat

    mended = {SENTENCE: SENTENCE, RISKY: RISKY} | MENDED
    return [(lambda text: chat(Brief(text)), _ANSWERS), (redrafter.chat, list(mended.items()))]


@cache
def tiny_tokenizer():
    from tokenizers import ByteLevelBPETokenizer
    from transformers import PreTrainedTokenizerFast

    from paraphrase_engine.sentences.briefs import Brief, Style
    from paraphrase_engine.sentences.drafts import prompt

    texts = [m["content"] for chat, _ in _lessons() for m in chat("")]
    texts += [m["content"] for style in Style for m in prompt.chat(Brief("", style))]
    texts += [f"{b} {a} {b}" for _, answers in _lessons() for a, b in answers]
    pieces = ByteLevelBPETokenizer()
    pieces.train_from_iterator(texts, 1600, 1, False, ["<|im_end|>"])
    return PreTrainedTokenizerFast(
        tokenizer_object=pieces._tokenizer,
        eos_token="<|im_end|>",
        pad_token="<|im_end|>",
        chat_template=_TEMPLATE,
    )


def _backbone(tokenizer):
    import torch
    from transformers import LlamaConfig, LlamaForCausalLM

    model = LlamaForCausalLM(
        LlamaConfig(
            vocab_size=len(tokenizer), hidden_size=64, intermediate_size=64, num_hidden_layers=2,
            num_attention_heads=2, num_key_value_heads=1, tie_word_embeddings=True,
        )
    )  # fmt: skip
    batches = []
    for chat, answers in _lessons():
        options = {"tokenize": False, "add_generation_prompt": True}
        prompts = [tokenizer.apply_chat_template(chat(a), **options) for a, _ in answers]
        texts = [f"{prompt}{b}<|im_end|>" for prompt, (_, b) in zip(prompts, answers, strict=True)]
        inputs = tokenizer(texts, padding=True, return_tensors="pt")["input_ids"]
        labels = inputs.clone()
        for row, prompt in zip(labels, prompts, strict=True):
            row[: len(tokenizer(prompt)["input_ids"])] = -100
        batches.append((inputs[:, :-1], labels[:, -19:]))
    optimiser = torch.optim.Adam(model.parameters(), 0.004)
    for _ in range(80):
        optimiser.zero_grad()
        for inputs, labels in batches:
            logits = model(inputs, logits_to_keep=19).logits
            loss = torch.nn.functional.cross_entropy(logits.mT, labels, reduction="none")
            loss.mean().backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 0.1)
        optimiser.step()
    return model


def save_entailment_model(folder, tokenizer, verdict, **config):
    """A model that gives one verdict on everything or, without one, random verdicts."""
    from transformers import DebertaV2Config, DebertaV2ForSequenceClassification

    labels = ["contradiction", "entailment"]
    model = DebertaV2ForSequenceClassification(
        DebertaV2Config(
            vocab_size=len(tokenizer), hidden_size=32, pooler_hidden_size=32, intermediate_size=32,
            num_hidden_layers=1, num_attention_heads=1, id2label=dict(enumerate(labels)),
            label2id={label: number for number, label in enumerate(labels)},
            relative_attention=True, share_att_key=True, position_biased_input=False,
            norm_rel_ebd="layer_norm", pos_att_type=["p2c", "c2p"], position_buckets=8, **config,
        )
    )  # fmt: skip
    if verdict:
        model.classifier.bias.data[labels.index(verdict)] = 10
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


def save_judge(path, entailment, risk):
    """A judge that gives every token of every rewrite these log-odds of a fault."""
    from paraphrase_engine.inference.snapshots import whole_snapshot
    from paraphrase_engine.sentences.guard.judge import JudgeWeights

    weights = JudgeWeights(32, whole_snapshot(str(entailment)).digest)
    weights.bias.fill_(risk)
    weights.save(path)
    return path


@cache
def tiny_models():
    """The settings that make Prefer use them."""
    import torch

    from paraphrase_engine.inference.snapshots import whole_snapshot
    from paraphrase_engine.sentences.keep import checkpoints
    from paraphrase_engine.sentences.keep.library_graph import RELATIONS
    from paraphrase_engine.sentences.keep.pretrained import PretrainedKeep
    from paraphrase_engine.sentences.keep.settings import PRETRAINED_MODEL

    torch.manual_seed(0)
    torch.set_num_threads(1)
    folder, tokenizer = settings.DATA_DIR / "tiny-rewriting", tiny_tokenizer()
    _backbone(tokenizer).save_pretrained(folder / "backbone")
    tokenizer.save_pretrained(folder / "backbone")
    save_entailment_model(folder / "entailment", tokenizer, "entailment")
    judge = save_judge(folder / "judge.safetensors", folder / "entailment", -9)
    backbone = whole_snapshot(str(folder / "backbone"))
    trained_for = {"backbone": backbone.name, "backbone_digest": backbone.digest}
    layers = PretrainedKeep(replace(PRETRAINED_MODEL, relations=RELATIONS, **trained_for), 64, None)
    checkpoints.save(folder / "layers.safetensors", layers.state_dict(), layers.settings)
    return {
        "PREFER_BACKBONE_MODEL": str(folder / "backbone"),
        "PREFER_ENTAILMENT_MODEL": str(folder / "entailment"),
        "PREFER_REWRITE_WEIGHTS": str(judge),
        "PREFER_KEEP_LAYERS": str(folder / "layers.safetensors"),
    } | tiny_correction_models()


@pytest.fixture
def tiny_rewriting(monkeypatch, settings, tmp_path):
    """This process rewrites with the tiny models, and a library of its own."""
    from prefer_web.library.access import library_store
    from prefer_web.rewrites.engine import rewriter_loader

    for name, value in tiny_models().items():
        monkeypatch.setenv(name, value)
    settings.BACKBONE_MODEL, entailment, judge, layers, reader, weights = tiny_models().values()
    settings.PHRASE_MODELS = settings.PHRASE_MODELS | {"gap_filler": reader}
    settings.CORRECTION_WEIGHTS = Path(weights)
    settings.ENTAILMENT_MODEL, settings.REWRITE_WEIGHTS = entailment, Path(judge)
    settings.KEEP_LAYERS = Path(layers)
    settings.LIBRARY_DIR = tmp_path / "library"
    add_graph(library_store())
    # No page watches these tests' jobs, and a busy machine must not make them look abandoned.
    monkeypatch.setattr("prefer_web.rewrites.models.ABANDONED_AFTER", timedelta(hours=1))
    rewriter_loader().load()


@pytest.fixture(scope="module")
def sentences_worker(django_db_setup):
    from prefer_web.library.access import library_store
    from prefer_web.rewrites.tasks import rewrite
    from prefer_web.runtime.workers import ask

    add_graph(library_store())
    with running_worker("sentences", **tiny_models()) as worker:
        ask(rewrite, 0, timeout=300)  # No such job: this only waits for the worker to start.
        yield worker
    library_store().remove("rewriting")
