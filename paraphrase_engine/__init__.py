"""Paraphrases for phrases and sentences, with no dependency on the web application."""
