"""Teaching the backbone to rewrite learners' sentences."""
