"""A word's page."""
