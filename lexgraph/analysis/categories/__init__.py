"""The measures of a category's words (Xu, Stellar & Xu 2021)."""
