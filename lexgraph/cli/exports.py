"""Graphs for Gephi."""
