"""The kNN and the five models, with no server."""

import shutil
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

import faiss
import numpy as np

from benchmarks import inputs
from benchmarks.plain_models import plain_scores
from benchmarks.timing import Ratio, race
from lexgraph.analysis.history import history
from lexgraph.analysis.knn import nearest
from lexgraph.analysis.models import scores
from lexgraph.model.senses import Sense


def faiss_nearest(vectors: np.ndarray, k: int = 100) -> tuple[np.ndarray, np.ndarray]:
    """Rows and cosines. Each word's first hit is itself."""
    index = faiss.IndexFlatIP(vectors.shape[1])
    index.add(vectors)
    cosines, rows = index.search(vectors, k + 1)
    return rows[:, 1:], cosines[:, 1:]


def _real_vectors(work: Path, count: int) -> np.ndarray | None:
    """Those of spaCy's large English model, which conda-forge has."""
    folder = work / "spacy"
    if not folder.exists() and shutil.which("micromamba"):
        install = ["micromamba", "create", "-qy", "--no-deps", "-p", folder, "-c", "conda-forge"]
        subprocess.run([*install, "spacy-model-en_core_web_lg"], check=True)
    for file in folder.rglob("vocab/vectors"):
        vectors = np.load(file)[: 2 * count]
        vectors = vectors[vectors.any(axis=1)][:count]
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    print("Without micromamba there are no real vectors to time the kNN on.")
    return None


def knn(work: Path, scale: float) -> Iterator[Ratio]:
    count = int(40_000 * scale)
    generated = inputs.clustered_vectors(count, np.random.default_rng(3)).astype(np.float32)
    nearest(generated[:2000], 100)
    for kind, vectors in (("generated", generated), ("real", _real_vectors(work, count))):
        if vectors is not None:
            (ours, found), (theirs, expected) = race(
                lambda v=vectors: nearest(v, 100), lambda v=vectors: faiss_nearest(v), rounds=3
            )
            np.testing.assert_allclose(found.cosines, expected[1], atol=2e-6)
            assert (found.rows == expected[0]).mean() > 0.99
            yield Ratio(f"exact top 100, {count:,} × 300, {kind} vectors", "faiss `IndexFlatIP`", ours, theirs)


def scoring(lexicon: Sequence[Sequence[Sense]], kind: str) -> Ratio:
    (ours, found), (theirs, expected) = race(
        lambda: [scores(history(senses)) for senses in lexicon],
        lambda: [plain_scores(senses) for senses in lexicon],
        rounds=5,
    )
    np.testing.assert_allclose(found, expected, atol=1e-8)
    return Ratio(f"five models on {len(lexicon)} {kind} words", "a numpy loop over years", ours, theirs)
