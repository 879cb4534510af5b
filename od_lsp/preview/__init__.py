"""A live view of a page in the browser: one origin for the controls, and one for the page."""
