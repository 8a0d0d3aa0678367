"""The Python interface. Each module is one subject of `Lexicon`, joining queries, analyses and output."""
