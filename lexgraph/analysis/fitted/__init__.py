"""lexgraph's own models of sense emergence, fitted to the user's thesaurus (docs/beyond.md)."""
