"""Models in the shapes of the default ones, with random weights, made without a network."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
import transformers
from tokenizers import ByteLevelBPETokenizer

_END = "<|im_end|>"
_TEMPLATE = (
    "{% for m in messages %}{{ m.role }}\n{{ m.content }}<|im_end|>{% endfor %}"
    "{% if add_generation_prompt %}assistant\n{% endif %}"
)
_LABELS = {"id2label": dict(enumerate(("contradiction", "entailment", "neutral")))}
# SmolLM2-1.7B, nli-MiniLM2-L6-H768, nli-deberta-v3-base and roberta-base.
_SHAPES: dict[str, tuple[str, dict[str, Any]]] = {
    "backbone": ("LlamaForCausalLM", {
        "vocab_size": 49152, "hidden_size": 2048, "intermediate_size": 8192,
        "num_hidden_layers": 24, "num_attention_heads": 32, "tie_word_embeddings": True,
    }),
    "roberta entailment": ("RobertaForSequenceClassification", {
        "vocab_size": 50265, "num_hidden_layers": 6, **_LABELS,
    }),
    "deberta entailment": ("DebertaV2ForSequenceClassification", {
        "vocab_size": 128100, "hidden_size": 768, "intermediate_size": 3072,
        "num_hidden_layers": 12, "num_attention_heads": 12, "pooler_hidden_size": 768,
        "relative_attention": True, "share_att_key": True, "position_biased_input": False,
        "norm_rel_ebd": "layer_norm", "pos_att_type": ["p2c", "c2p"], "position_buckets": 256,
        **_LABELS,
    }),
    "gap filler": ("RobertaForMaskedLM", {"vocab_size": 50265}),
}  # fmt: skip
_TINY = {
    "vocab_size": 1000, "hidden_size": 64, "intermediate_size": 64, "pooler_hidden_size": 64,
    "num_hidden_layers": 1, "num_attention_heads": 2,
}  # fmt: skip


def write_random_models(root: Path, texts: Sequence[str], *, tiny: bool) -> dict[str, Path]:
    """A folder for each. Their one tokenizer knows the words of `texts`."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    pieces = ByteLevelBPETokenizer()
    pieces.train_from_iterator(texts, _TINY["vocab_size"], 1, False, [_END])
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=pieces._tokenizer, eos_token=_END, chat_template=_TEMPLATE
    )
    torch.manual_seed(0)
    for name, (kind, shape) in _SHAPES.items():
        model = getattr(transformers, kind)
        config = model.config_class(**(shape | _TINY if tiny else shape))
        dtype = torch.bfloat16 if name == "backbone" else torch.float32
        model._from_config(config, dtype=dtype).save_pretrained(root / name)
        tokenizer.save_pretrained(root / name)
    return {name: root / name for name in _SHAPES}
