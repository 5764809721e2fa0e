"""A student's way through a study: consent, and the timed tests."""
