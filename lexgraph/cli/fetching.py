"""Downloading the public datasets."""
