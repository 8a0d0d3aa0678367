"""Senses joined to vectors."""
