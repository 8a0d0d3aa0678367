"""Senses joined to vectors."""

from lexgraph.api.base import Subject


class Drift(Subject):
    pass
