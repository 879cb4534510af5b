"""Files, unsaved text, who links what, and caches."""
