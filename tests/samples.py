"""Small inputs in the formats that lexgraph reads."""

import csv
import pickle

import numpy as np

ENDLESS_PICKLE = b"\x80\x02}" + (b")" + b"2\x86" * 80 + b"Ns") * 2 + b"."
"""A dict with two equal keys, which take 2 ** 80 steps to compare."""

AWKWARD_WORDS = ["nan", "null", "true", "o'clock", "naïve", "[bold]", "=1+1", "<b>", 'say "ah"', "a\\u0041;b", "$x$"]


def write_table(file, rows, header=("word", "code", "date", "heading"), **dialect):
    with file.open("w", newline="", encoding="utf-8") as text:
        csv.writer(text, **dialect).writerows([header, *rows])
    return file


def write_histwords(folder, decades, tags=None, frequencies=None):
    """`decades` maps each decade to its words and their vectors; `tags` maps it to a dict of word to tag."""
    (folder / "sgns").mkdir(parents=True, exist_ok=True)
    for decade, (words, vectors) in decades.items():
        np.save(folder / "sgns" / f"{decade}-w.npy", vectors)
        (folder / "sgns" / f"{decade}-vocab.pkl").write_bytes(pickle.dumps(list(words), protocol=2))
    for decade, tagged in (tags or {}).items():
        (folder / "pos").mkdir(exist_ok=True)
        (folder / "pos" / f"{decade}-pos.pkl").write_bytes(pickle.dumps(tagged, protocol=2))
    if frequencies:
        (folder / "freqs.pkl").write_bytes(pickle.dumps(frequencies, protocol=2))
    return folder


def drifting_decades(words, decades=(1890, 1900, 1910), seed=0, dimensions=16):
    """Unit vectors that drift a little each decade, listed in another order each time."""
    random = np.random.default_rng(seed)
    vectors, result = random.normal(size=(len(words), dimensions)), {}
    for decade in decades:
        vectors = vectors + 0.4 * random.normal(size=vectors.shape)
        order = random.permutation(len(words))
        unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
        result[decade] = [words[i] for i in order], unit[order]
    return result


def write_small_set(folder, seed=0):
    """A table of senses and a folder of vectors, which differ with the seed and share some words."""
    folder.mkdir(parents=True, exist_ok=True)
    words = ["loom", f"only{seed}", *AWKWARD_WORDS]
    rows = [(word, f"03.0{n}|0{seed} n", f"{1400 + 50 * n}–", f"Work -> {word}") for word in words for n in (1, 2)]
    decades = drifting_decades(words, seed=seed, dimensions=4)
    tags = {1890: dict.fromkeys(words[::2], "NOUN")}
    frequencies = {word: {1900: 1 / (3 + n)} for n, word in enumerate(words[1:])}
    return write_table(folder / "senses.csv", rows), write_histwords(folder / "vectors", decades, tags, frequencies)
