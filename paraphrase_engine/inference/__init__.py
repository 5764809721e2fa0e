"""Pretrained models: which they are, how they get here, and the networks that run them."""
