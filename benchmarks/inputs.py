"""Seeded inputs of the real datasets' size and shape. Their words and dates mean nothing."""

import csv
import pickle
import string
from collections import defaultdict
from pathlib import Path

import numpy as np

# How many words English HistWords has in each decade from 1800.
PRESENT = [13045, 15771, 20312, 21691, 23818, 29035, 27191, 29320, 34081, 37729]
PRESENT += [41551, 36553, 35643, 34477, 34226, 41807, 54332, 60344, 64934, 71097]
DECADES = range(1800, 2000, 10)
VOCABULARY, DIMENSIONS = 100_000, 300
CONCEPTS, SENSES = 235_000, 800_000
HEADLINE = ["awe", "game", "face", "gay", "fear", "thousand"]
"""The commonest words of both datasets. *thousand* has that many senses."""


def words(count: int) -> list[str]:
    """Distinct made-up words; a longer list begins with any shorter one."""
    random, found = np.random.default_rng(0), dict.fromkeys(HEADLINE)
    letters = np.array(list(string.ascii_lowercase))
    while len(found) < count:
        for row, length in zip(
            letters[random.integers(26, size=(5000, 12))], random.integers(4, 13, 5000), strict=True
        ):
            found["".join(row[:length])] = None
    return list(found)[:count]


def clustered_vectors(count: int, random: np.random.Generator) -> np.ndarray:
    """Unit vectors in topics within broader fields, so that neighbours mean something."""
    fields, topics = (random.standard_normal((n, DIMENSIONS), np.float32) for n in (40, 2000))
    topic = random.integers(len(topics), size=count)
    vectors = (
        0.6 * fields[topic % len(fields)]
        + 0.6 * topics[topic]
        + random.standard_normal((count, DIMENSIONS), np.float32)
    )
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def write_histwords(folder: Path, scale: float) -> None:
    """The layout of eng-all.zip: float64 arrays with zero rows, a word order for each decade, tags, frequencies."""
    random, vocabulary = np.random.default_rng(1), words(int(VOCABULARY * scale))
    for part in ("sgns", "pos"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    vectors = clustered_vectors(len(vocabulary), random)
    tags = random.choice(
        ["NOUN", "VERB", "ADJ", "ADV", "AMB"], len(vocabulary), p=[0.55, 0.2, 0.15, 0.05, 0.05]
    ).tolist()
    frequencies: dict[str, dict[int, float]] = defaultdict(dict)
    for decade, present in zip(DECADES, PRESENT, strict=True):
        vectors += 0.012 * random.standard_normal(vectors.shape, np.float32)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        frequency = random.lognormal(0, 0.3, len(vocabulary)) / (12 * np.arange(1, len(vocabulary) + 1))
        order = np.argsort(-frequency)
        array = vectors[order].astype(float)
        array[int(present * scale) :] = 0
        np.save(folder / "sgns" / f"{decade}-w.npy", array)
        (folder / "sgns" / f"{decade}-vocab.pkl").write_bytes(pickle.dumps([vocabulary[i] for i in order], 2))
        (folder / "pos" / f"{decade}-pos.pkl").write_bytes(pickle.dumps(dict(zip(vocabulary, tags, strict=True)), 2))
        for word, value in zip(vocabulary, frequency, strict=True):
            frequencies[word][decade] = value
    # As in the real file, the frequencies are numpy scalars.
    with (folder / "freqs.pkl").open("wb") as file:
        pickle.dump(dict(frequencies), file, 2)


def _taxonomy(count: int, random: np.random.Generator) -> list[tuple[tuple[int, ...], tuple[int, ...], str]]:
    """Main tiers, sub-tiers and part of speech, in taxonomy order, about six tiers deep on average."""
    level = mains = [(1,), (2,), (3,)]
    for depth, branching in enumerate((12, 8, 5, 2.2, 1.2, 0.7), 2):
        level = [(*main, n + 1) for main in level for n in range(random.poisson(branching) + (depth < 4))]
        mains = mains + level
    found: set[tuple[tuple[int, ...], tuple[int, ...], str]] = set()
    while len(found) < count:
        main = mains[random.integers(len(mains))]
        pos = ("n", "n", "n", "n", "vt", "vt", "vi", "aj", "aj", "av")[random.integers(10)]
        found.add((main, (), pos))
        for _ in range(random.poisson(2.5)):
            sub = tuple(random.geometric(0.4, random.choice(4, p=[0.55, 0.3, 0.12, 0.03]) + 1).tolist())
            found.update((main, sub[:depth], pos) for depth in range(1, len(sub) + 1))
    return sorted(found)


def _sense_counts(total: int, random: np.random.Generator) -> list[int]:
    """Common words have as many senses as the published sample's (about 50), and most words have one or two."""
    counts = [12, 46, 110, 25, 30, 1000, *random.lognormal(3.6, 0.8, total // 400).clip(2, 600).astype(int).tolist()]
    rest = random.zipf(2.3, total).clip(1, 40)
    return counts + rest[rest.cumsum() <= total - sum(counts)].tolist()


def _date(first: int, chance: float, span: int) -> str:
    start = "OE" if first < 1150 else ("", "", "", "c", "a")[first % 5] + str(first)
    last = min(max(first, 1200) + span, 1990)
    return (
        f"{start}–"
        if chance < 0.5
        else f"{start}–{last}"
        if chance < 0.75
        else f"{start} + {last}"
        if chance < 0.8
        else start
    )


def write_thesaurus(folder: Path, scale: float) -> None:
    """The layout of the licensed export. A word's senses tend to lie near its earlier ones."""
    random = np.random.default_rng(2)
    concepts, counts = _taxonomy(int(CONCEPTS * scale), random), _sense_counts(int(SENSES * scale), random)
    vocabulary = words(len(counts))
    categories = []
    for catid, (main, sub, pos) in enumerate(concepts):
        heading = " ".join(vocabulary[i] for i in random.integers(len(vocabulary) // 10, size=2))
        tiers = [f"{tier:02}" for tier in main] + [""] * (7 - len(main))
        categories.append((catid, *tiers, ".".join(f"{tier:02}" for tier in sub), pos, heading))
    lexemes, listings = [], []
    for word, count in zip(vocabulary, counts, strict=True):
        born = 1000 if count > 20 else random.integers(1100, 1950)
        firsts = np.sort(random.triangular(born, (born + 2 * 1990) / 3, 1990, count)).astype(int).tolist()
        places: list[int] = []
        for first, (near, chance, span) in zip(firsts, random.random((count, 3)).tolist(), strict=True):
            is_near = places and near < 0.5
            place = (
                places[int(2 * near * len(places))] + random.integers(-300, 300)
                if is_near
                else random.integers(1 << 30)
            )
            places.append(int(place) % len(concepts))
            listings.append((len(lexemes), len(lexemes), word, "oed"))
            lexemes.append((len(lexemes), places[-1], word, _date(first, chance, int(400 * span) + 1)))
    folder.mkdir(parents=True, exist_ok=True)
    for name, header, rows in (
        ("category", "catid t1 t2 t3 t4 t5 t6 t7 subcat pos heading", categories),
        ("lexeme", "htid catid word fulldate", lexemes),
        ("lexeme_search_words", "sid htid searchword type", listings),
    ):
        with (folder / f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([header.split(), *rows])
