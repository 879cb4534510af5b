"""Finds the content that prompts are made from."""
