"""Sentence rewrites: their jobs, the worker that runs them, and the commands for KEEP."""
