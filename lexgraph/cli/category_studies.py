"""Categories, and the studies of Xu, Stellar & Xu (2021)."""
