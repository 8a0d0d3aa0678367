"""A word's page."""

from lexgraph.api.base import Subject


class Report(Subject):
    pass
