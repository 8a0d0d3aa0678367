"""Downloading the public datasets."""

from lexgraph.api.loading import Loading


class Fetching(Loading):
    pass
