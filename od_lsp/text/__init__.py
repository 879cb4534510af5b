"""Source text, spans, line index and edits."""
