"""Train the starter's vectors on the novels, with the code behind `lexgraph load corpus`.

    python scripts/build_starter.py NOVELS NORMS

lexgraph/starter/README.md describes the novels. The norms are those of `lexgraph fetch norms`, and only choose words.
"""

import argparse
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from lexgraph import starter
from lexgraph.analysis.corpus_change import measure_corpus
from lexgraph.loaders.categories import read_norms
from lexgraph.loaders.corpus import read_documents
from lexgraph.loaders.hte import read_hte
from lexgraph.loaders.inputs import as_input
from lexgraph.loaders.tokens import tokenise_corpus
from lexgraph.loaders.training import divide
from lexgraph.model.choices import TrainingSettings
from lexgraph.model.datasets import BIRDS, ENGLISH_EMOTIONS
from lexgraph.model.spaces import Space
from lexgraph.starter.arrays import write_space

COMMONEST = 3_500


def train(novels: Path) -> list[Space]:
    given, settings = as_input(novels), TrainingSettings()
    with TemporaryDirectory() as folder:
        corpus = tokenise_corpus(read_documents(given, None), Path(folder), by_line=False)
        return measure_corpus(corpus, divide(given, corpus, starter.PERIODS, None, settings), settings, test=True)


def chosen_words(spaces: Sequence[Space], norms: Path) -> set[str]:
    """The commonest words, those of the starter's senses, and the emotions and birds. Change plays no part."""
    frequencies: Counter[str] = Counter()
    for space in spaces:
        frequencies.update(space.frequencies)
    chosen = {word for word, _ in frequencies.most_common(COMMONEST)}
    chosen.update(read_hte(as_input(starter.SENSES_FILE)).senses)
    for category in read_norms(norms, "utf-8").categories:
        if category.name in (ENGLISH_EMOTIONS, BIRDS):
            chosen.update(category.members)
    return chosen


def cut_to(space: Space, words: Collection[str]) -> Space:
    """The words keep their tests, so q is still corrected for the whole vocabulary."""
    assert space.shuffled is not None
    kept = [word for word in space.words if word in words]
    rows = np.array([space.index[word] for word in kept])
    return Space(
        space.decade,
        kept,
        space.vectors[rows],
        frequencies={word: space.frequencies[word] for word in kept},
        tests={name: values[rows] for name, values in space.tests.items()},
        shuffled=space.shuffled[rows],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("novels", type=Path)
    parser.add_argument("norms", type=Path)
    folders = parser.parse_args()
    spaces = train(folders.novels)
    words = chosen_words(spaces, folders.norms)
    for period, space in zip(starter.PERIODS, spaces, strict=True):
        kept = cut_to(space, words)
        write_space(kept)
        print(f"{period}: {len(kept.words):,} of {len(space.words):,} words")


if __name__ == "__main__":
    main()
