"""Findings written out for people, tools and agents."""
