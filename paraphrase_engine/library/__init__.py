"""Sources on disk: reading, building and looking up."""
