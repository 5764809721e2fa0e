"""Our own inference for BERT, RoBERTa, DeBERTa and Llama; the tests hold it to transformers'.

These let many candidates share one sentence, and load in less time than transformers' classes take
to import.
"""
