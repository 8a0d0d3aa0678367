"""Prototypicality against rate of change in a category (Xu, Stellar & Xu 2021)."""
