"""Senses placed among vectors, and checks of that against their dates (docs/beyond.md)."""
