"""The PREFER paper's methods: pivot, PageRank, weighted PageRank, and its baseline SBP.

The pivot weights are summed when a source is built, in `SourceWriter.pivot_bilingual`.
"""
