"""Finding a word: from the writer's first language, or by what stands around it."""
