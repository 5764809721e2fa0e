"""Fits the detector and the gates of `corrections`."""
