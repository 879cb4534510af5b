"""Finds, spawns and reads the user's agent CLIs."""
