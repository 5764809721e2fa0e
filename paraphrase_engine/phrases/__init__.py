"""PREFER: paraphrases for a phrase, fitted to its sentence, with evidence of their use."""
