"""Stylesheets, selectors, values and colour."""
