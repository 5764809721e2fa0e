"""An attempt at a paraphrase, against its source."""
