"""Backing up and restoring the graph."""
