"""The PREFER paper's methods: pivot, PageRank and weighted PageRank."""
