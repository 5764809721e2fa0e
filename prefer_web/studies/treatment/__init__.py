"""The help that each arm gets, and what holds it still while a study runs."""
