"""Measures od-lsp against browsers, compilers and its peer. docs/benchmarks.md has the figures."""
