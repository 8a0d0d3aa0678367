"""Commands that show a corpus's own sentences."""
