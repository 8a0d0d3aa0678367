"""Readers that turn files into plain records, and `to_graph`, which turns records into nodes and edges."""
