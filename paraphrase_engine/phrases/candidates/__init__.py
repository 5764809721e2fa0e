"""Stage 1: gather the wordings that could replace a selection, and screen them."""
