"""A turn, from brief to files."""
