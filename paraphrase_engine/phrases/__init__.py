"""Paraphrases for a phrase, fitted to its sentence, with evidence of their use.

`suggester` takes a selection through candidates/ -> signals/ -> judge/ -> edits, and puts the
entries of `school` first. paper/ has the methods of the PREFER paper, which read no sentence.
"""
