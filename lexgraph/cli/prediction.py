"""The fitted model of sense emergence."""
