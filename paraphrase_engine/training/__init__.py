"""Fitting the weights that Prefer ships."""
