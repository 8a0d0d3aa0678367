"""Train the word vectors by which senses' wording is compared, on WordNet 3.0 alone.

python scripts/build_wording.py /usr/share/wordnet
"""

import sys
from collections import Counter
from pathlib import Path

import numpy as np
from scipy import sparse
from wordnet_files import read_synsets

from lexgraph.analysis.training import embed, ppmi
from lexgraph.analysis.wording import FITTED, base_form, words_in

WORDS = 30_000
DIMENSIONS = 128


def main(wordnet: Path) -> None:
    synsets = read_synsets(wordnet)
    lemmas = {word for synset in synsets.values() for lemma, _ in synset.lemmas for word in words_in(lemma)}
    bags = []
    for synset in synsets.values():
        words = words_in(synset.gloss) + 2 * [word for lemma, _ in synset.lemmas for word in words_in(lemma)]
        bags.append([base_form(word, lemmas.__contains__) or word for word in words])
    counts = Counter(word for bag in bags for word in bag)
    vocabulary = sorted(word for word, _ in counts.most_common(WORDS))
    column = {word: place for place, word in enumerate(vocabulary)}
    cells = np.array([(row, column[word]) for row, bag in enumerate(bags) for word in bag if word in column])
    own = sparse.csr_array((np.ones(len(cells), np.float32), cells.T))
    row = {key: place for place, key in enumerate(synsets)}
    pairs = np.array(list({(row[key], row[other]) for key in synsets for _, other in synsets[key].pointers}))
    related = sparse.csr_array((np.ones(len(pairs), np.float32), pairs.T), (len(row), len(row)))
    vectors = embed(ppmi(sparse.csr_array(own.T @ (own + related @ own / 2))), DIMENSIONS, 0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    frequency = np.array([counts[word] for word in vocabulary]) / counts.total()
    weight = 0.001 / (0.001 + frequency)
    vectors = (vectors - np.average(vectors, axis=0, weights=weight * frequency)) * weight[:, None]
    np.save(FITTED / "vectors.npy", (vectors * 127 / 0.5).round().clip(-127, 127).astype(np.int8))
    (FITTED / "words.txt").write_text("\n".join(vocabulary) + "\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
