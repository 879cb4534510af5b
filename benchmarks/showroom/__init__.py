"""Every built-in template under every built-in brand: checked, and photographed."""
