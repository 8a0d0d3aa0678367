"""A small lexicon that needs no download: illustrative senses, and real vectors. README.md here describes both."""

from pathlib import Path

from lexgraph.model.datasets import STARTER, Dataset
from lexgraph.model.periods import Period

SENSES_FILE = Path(__file__).with_name("senses.csv")
PERIODS = (Period(1770, 1839), Period(1840, 1859), Period(1860, 1889), Period(1890, 1929))

SENSES = Dataset(
    "starter-senses",
    "senses",
    "model-written sense histories, dated to the half-century",
    "MIT",
    illustrative=True,
    origin=STARTER,
)
VECTORS = Dataset(
    "starter-vectors",
    "vectors",
    "vectors that lexgraph trained on 305 English novels",
    "MIT. The novels are out of copyright.",
    origin=STARTER,
    last_years=tuple(period.last for period in PERIODS),
    citation="Novels from ELTeC-eng (ed. Lou Burnard), txtLAB's Novel150 (Andrew Piper) and 100 English Novels "
    "(Computational Stylistics Group)",
)
