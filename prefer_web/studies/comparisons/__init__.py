"""The paper's other evaluation, in which raters score ranking methods."""
