"""Stage 2: measure each candidate, by its words and with the models."""
