"""What real sentences show about a suggestion: examples, patterns and translations."""
