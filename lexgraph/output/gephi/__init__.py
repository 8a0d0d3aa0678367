"""Graphs for Gephi: what each one shows, and the formats that it is written in."""
