"""What a project's DESIGN.md declares."""
