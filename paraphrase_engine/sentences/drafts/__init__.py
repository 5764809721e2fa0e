"""Drafting rewrites with the pretrained backbone."""
