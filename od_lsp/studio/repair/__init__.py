"""Judges a run's files by the settings and the brand from before it began."""
