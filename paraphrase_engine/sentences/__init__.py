"""Rewriting a sentence: KEEP drafts it, and the guard decides what is shown."""
