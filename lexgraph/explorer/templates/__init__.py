"""The explorer's Jinja templates, with its one style sheet and its one script."""
