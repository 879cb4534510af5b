"""The editor edge, and the only package that speaks LSP."""
