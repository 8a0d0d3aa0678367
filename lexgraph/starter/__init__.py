"""A small illustrative lexicon that needs no download. README.md here says how it was made."""

from pathlib import Path

from lexgraph.model.datasets import Dataset

SENSES_FILE = Path(__file__).with_name("senses.csv")
VECTORS_FOLDER = Path(__file__).with_name("vectors")

SENSES = Dataset(
    "starter-senses",
    "senses",
    "model-written sense histories, dated to the half-century",
    "MIT",
    illustrative=True,
    origin="starter",
)
VECTORS = Dataset(
    "starter-vectors",
    "vectors",
    "vectors trained on Webster's 1913 dictionary (as 1890) and WordNet's glosses (as 1990)",
    "See lexgraph/starter/README.md for the terms of the two texts.",
    illustrative=True,
    origin="starter",
)
