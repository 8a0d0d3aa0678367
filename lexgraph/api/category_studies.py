"""Categories, and the studies of Xu, Stellar & Xu (2021)."""

from lexgraph.api.loading import Loading


class CategoryStudies(Loading):
    pass
