"""Fitting the judge of rewrites to the labels in this folder."""
