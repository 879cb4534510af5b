"""Conversations, runs and their events, in SQLite."""
