"""Settings, directories and trust."""
