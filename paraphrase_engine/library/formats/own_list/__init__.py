"""A teacher's own list of phrases and their paraphrases, in CSV, TSV or XLSX."""
