"""lexgraph."""
