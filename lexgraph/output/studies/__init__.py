"""A study's folder: its page, tables and figures."""
