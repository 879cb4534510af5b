"""Composes the design prompt."""
