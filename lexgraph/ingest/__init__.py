"""Loaded records laid out as the nodes and edges of a dataset."""
