"""Markup and its stylesheets, read into a styled Page."""
