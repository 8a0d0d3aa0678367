"""What every subject shares in giving its results: tables, the style of figures, and files for Gephi."""
