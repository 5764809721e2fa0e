"""Inference for BERT, RoBERTa and T5 checkpoints, with many candidates sharing one sentence.

transformers would run the sentence again for each candidate. The tests hold these to its outputs.
"""
