"""The studies of Ramiro et al. (2018)."""

from lexgraph.api.base import Subject


class ChainingStudies(Subject):
    pass
