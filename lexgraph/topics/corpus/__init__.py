"""A user's own corpus: `load_corpus` measures it; `control` and `evaluate_change` check the change found."""

from lexgraph.topics.corpus.checks import control, evaluate_change
from lexgraph.topics.corpus.loading import load_corpus

__all__ = ["control", "evaluate_change", "load_corpus"]
