"""The plain values that pass between loaders, queries, analyses and output."""
