"""The fitted model of sense emergence."""

from lexgraph.api.base import Subject


class Prediction(Subject):
    pass
