"""Backing up and restoring the graph."""

from lexgraph.api.base import Subject


class Backups(Subject):
    pass
