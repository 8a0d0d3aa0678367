"""What the paper reports. These numbers are shown beside ours, and enter no computation."""

from collections.abc import Mapping
from typing import Any

from lexgraph.model.choices import MODELS, Protocol
from lexgraph.model.datasets import Dataset

PAPER = (
    "Ramiro, Srinivasan, Malt & Xu (2018), “Algorithms in the historical emergence of word senses”, PNAS, "
    "doi:10.1073/pnas.1714730115."
)

WORDS = 4164
T = dict(zip(MODELS, (47.5, 26.3, 22.5, 34.3, 36.7), strict=True))
PAIRED_T = {"exemplar": 24.8, "prototype": 26.9, "progenitor": 28.2, "local": 20.6}
NULL_SHARE = 0.102
OLD_ENGLISH_WORDS = 2648
OLD_ENGLISH_T = dict(zip(MODELS, (29.8, 17.1, 12.1, 23.5, 23.7), strict=True))
SUPERIORITY = {"senses": (0.68, 0.70), "length": (-0.28, -0.13)}
"""The plain and the partial correlation."""
SIMILARITY = {"SimLex-999": 0.441, "WordSim-353": 0.467}

PUBLIC_WORDS = 500
PUBLIC_MEANS = dict(zip(MODELS, (0.681, 0.388, 0.166, 0.825, 1.699), strict=True))
"""From the table that the authors released with their sheets."""

_WHOLE_THESAURUS = 700_000


def is_whole(thesaurus: Dataset) -> bool:
    return thesaurus.senses >= _WHOLE_THESAURUS


def has_papers_settings(parameters: Mapping[str, Any]) -> bool:
    """The published numbers come from the authors' program, run on senses of every part of speech."""
    return parameters["protocol"] == "released" and not parameters["pos"]


def has_papers_data(thesaurus: Dataset, scored: int) -> bool:
    """lexgraph has no copy of the paper's word list, so it goes by the sizes."""
    return is_whole(thesaurus) and scored == WORDS


def has_public_data(thesaurus: Dataset, scored: int, protocol: Protocol) -> bool:
    """Whether these are all the authors' sheets, by their source's name, and scored their way."""
    is_theirs = any(name in thesaurus.source for name in ("BNC Analysis", "algorithmlexicon"))
    return is_theirs and thesaurus.words == scored == PUBLIC_WORDS and protocol == "released"
