"""The statistics of a study, in plain Python. docs/methods/studies.md gives the definitions."""
