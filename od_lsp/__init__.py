"""od-lsp. The Python modules are internal: docs/public-surface.md lists what is stable."""

__version__ = "0.1.0"
