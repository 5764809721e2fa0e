"""English itself: spans and keys, sentences and their analysis, inflection, and word lists."""
