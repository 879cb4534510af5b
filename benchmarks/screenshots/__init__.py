"""Takes the pictures of the editors that the README shows."""
