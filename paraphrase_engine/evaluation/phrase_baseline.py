"""The yardstick for `context`: a float32 masked language model in plain transformers."""

from pathlib import Path

import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer
from transformers.utils import logging

from paraphrase_engine.english.inflection import same_but_for_inflection
from paraphrase_engine.english.sentences import sentence_around
from paraphrase_engine.english.spans import Span
from paraphrase_engine.phrases.answers import MAX_SUGGESTIONS

NAME = "FacebookAI/roberta-base"


class Baseline:
    """Reads the sentence and then the sentence with a gap, and lists the gap's likeliest words."""

    def __init__(self, folder: Path) -> None:
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        self.tokenizer = AutoTokenizer.from_pretrained(folder)
        self.model = AutoModelForMaskedLM.from_pretrained(folder, dtype=torch.float32).eval()

    @torch.inference_mode()
    def answer(self, text: str, span: Span) -> list[str]:
        sentence, tokenizer = sentence_around(text, span), self.tokenizer
        before, after = text[sentence.start : span.start], text[span.end : sentence.end]
        inputs = tokenizer(
            sentence.of(text),
            before + tokenizer.mask_token + after,
            truncation=True,
            return_tensors="pt",
        )
        gap = (inputs["input_ids"][0] == tokenizer.mask_token_id).int().argmax()
        likeliest = self.model(**inputs).logits[0, gap].topk(60).indices.tolist()
        words = dict.fromkeys(tokenizer.decode([each]).strip().lower() for each in likeliest)
        own = span.of(text).lower()
        kept = [word for word in words if word.isalpha() and not same_but_for_inflection(word, own)]
        return kept[:MAX_SUGGESTIONS]
