"""Graphs for Gephi."""

from lexgraph.api.base import Subject


class Exports(Subject):
    pass
