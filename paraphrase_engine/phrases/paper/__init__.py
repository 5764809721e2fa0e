"""The PREFER paper's methods: pivot, PageRank and weighted PageRank.

The pivot weights are summed when a source is built, in `SourceWriter.pivot_bilingual`.
"""
