"""Fitting the weights of the `context` method."""
