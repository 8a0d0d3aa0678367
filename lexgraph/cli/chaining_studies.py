"""The studies of Ramiro et al. (2018)."""
