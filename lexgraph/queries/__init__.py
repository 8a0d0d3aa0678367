"""Cypher, written out whole, and the functions that run it and return plain records."""
