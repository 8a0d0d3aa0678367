"""Train the word vectors by which senses' wording is compared, on WordNet 3.0 alone. Then run `fit_links.py`.

python scripts/build_wording.py /usr/share/wordnet
"""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np
from scipy import sparse
from wordnet_files import read_synsets

from lexgraph.analysis.training import embed, ppmi
from lexgraph.analysis.wording import FITTED, base_form, defining_words, words_in
from lexgraph.model.spaces import Floats, Ints

WORDS = 30_000
DIMENSIONS = 128
COMMON = 0.001
"""A word of this frequency starts with half the weight of a rare one (Arora, Liang & Ma 2017)."""
PASSES, BATCH, SHARPNESS, STEP = 2, 512, 10, 0.02
EMPTY = ("an", "and", "as", "at", "by", "for", "from", "in", "is", "it", "of", "on", "or", "that", "the", "to", "with")
"""These get a vector of zeros, or two wordings with no other known word would be identical."""


def counted_vectors(synsets: sparse.csr_array, related: Ints) -> Floats:
    """Centred, weighted vectors from the words that share a synset or, at half weight, stand in related ones."""
    links = sparse.csr_array((np.ones(len(related), np.float32), related.T), (synsets.shape[0],) * 2)
    together = synsets.T @ (synsets + (links + links.T) @ synsets / 2)
    vectors = embed(ppmi(sparse.csr_array(together)), DIMENSIONS, seed=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    frequency = synsets.sum(axis=0) / synsets.sum()
    weight = COMMON / (COMMON + frequency)
    return (vectors - np.average(vectors, axis=0, weights=weight * frequency)) * weight[:, None]


def tune(vectors: Floats, texts: sparse.csr_array, pairs: Ints) -> None:
    """Move the vectors, by AdaGrad, so that each text's cosine picks its partner out of a batch of other texts."""
    pairs = pairs[(texts.sum(axis=1)[pairs] > 0).all(axis=1)]
    squares = np.full(len(vectors), 1e-3, np.float32)
    chance = np.random.default_rng(0)
    for _ in range(PASSES):
        for batch in np.array_split(chance.permutation(pairs), len(pairs) // BATCH):
            bags = texts[batch.T.ravel()]
            used = np.unique(bags.indices)
            bags = bags[:, used]
            sums = bags @ vectors[used]
            lengths = np.linalg.norm(sums, axis=1, keepdims=True)
            unit = sums / lengths
            left, right = np.split(unit, 2)
            weights = np.exp(SHARPNESS * left @ right.T)
            errors = weights / weights.sum(axis=0) + weights / weights.sum(axis=1, keepdims=True)
            errors[np.diag_indices(len(batch))] -= 2
            by_unit = np.vstack([errors @ right, errors.T @ left])
            gradient = bags.T @ ((by_unit - unit * (by_unit * unit).sum(axis=1, keepdims=True)) / lengths)
            squares[used] += (gradient**2).mean(axis=1)
            vectors[used] -= STEP * gradient / np.sqrt(squares[used, None])


def main(wordnet: Path) -> None:
    synsets = read_synsets(wordnet)
    lemmas = {lemma for synset in synsets.values() for lemma, _ in synset.lemmas}

    def bases(words: list[str]) -> list[str]:
        return [base_form(word, lemmas.__contains__) or word for word in words]

    glosses = [bases(words_in(synset.gloss)) for synset in synsets.values()]
    definitions = [bases(defining_words(synset.gloss)) for synset in synsets.values()]
    names = [bases(words_in(" ".join(lemma for lemma, _ in synset.lemmas))) for synset in synsets.values()]
    counts = Counter(word for text in glosses + 2 * names for word in text)
    vocabulary = sorted(word for word, _ in counts.most_common(WORDS))
    column = {word: place for place, word in enumerate(vocabulary)}

    def bags(texts: list[list[str]]) -> sparse.csr_array:
        cells = np.array([(row, column[word]) for row, text in enumerate(texts) for word in text if word in column])
        return sparse.csr_array((np.ones(len(cells), np.float32), cells.T), (len(texts), len(column)))

    row = {key: place for place, key in enumerate(synsets)}
    pointers = [sorted((row[key], row[other])) for key in synsets for _, other in synsets[key].pointers if other != key]
    related = np.unique(pointers, axis=0)
    vectors = counted_vectors(bags(glosses) + 2 * bags(names), related)
    # A definition's partners are the definitions of related synsets, and its own synset's words.
    named = np.arange(len(synsets))[:, None] + [0, len(synsets)]
    tune(vectors, bags(definitions + names), np.vstack([related, named]))
    vectors[[column[word] for word in EMPTY]] = 0
    scaled = vectors * 127 / np.quantile(np.abs(vectors), 0.9999)
    np.save(FITTED / "vectors.npy", scaled.round().clip(-127, 127).astype(np.int8))
    (FITTED / "words.txt").write_text("\n".join(vocabulary) + "\n", "utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wordnet", type=Path, help="the folder of WordNet 3.0's data.noun")
    main(parser.parse_args().wordnet)
