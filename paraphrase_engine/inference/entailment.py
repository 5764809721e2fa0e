"""Whether two sentences entail each other, by a natural language inference model."""

from pathlib import Path

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer
from transformers.utils import logging

from paraphrase_engine.inference.compact import DiskEmbedding, quantise_linears
from paraphrase_engine.inference.int8 import best_device, has_int8_kernels


class Entailment:
    def __init__(self, folder: Path, *, quantise: bool = True) -> None:
        device = best_device()
        logging.disable_progress_bar()
        self.tokenizer = AutoTokenizer.from_pretrained(folder, split_special_tokens=True)
        self.model = AutoModelForSequenceClassification.from_pretrained(folder).to(device).eval()
        labels = {name.lower(): number for name, number in self.model.config.label2id.items()}
        self.label = labels["entailment"]
        if quantise and has_int8_kernels(device):
            base = self.model.base_model
            quantise_linears(base.encoder)
            table = f"{self.model.base_model_prefix}.embeddings.word_embeddings.weight"
            base.set_input_embeddings(DiskEmbedding(folder, table))
            # Nothing may still point into the weights' file, or all of it stays in memory.
            for parameter in self.model.parameters():
                parameter.data = parameter.data.clone()

    @torch.no_grad()
    def both_ways(self, first: str, second: str) -> float:
        """The lower of the two probabilities of entailment."""
        inputs = self.tokenizer(
            [first, second], [second, first], padding=True, truncation=True, return_tensors="pt"
        )
        chances = self.model(**inputs.to(self.model.device)).logits.float().softmax(dim=-1)
        return float(chances[:, self.label].min())
