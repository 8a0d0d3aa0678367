"""Whole studies: records in; tables, figures and a page out. Nothing here queries the graph."""
