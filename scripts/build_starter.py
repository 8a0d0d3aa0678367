"""Train the starter's vectors on two dictionaries, with the code that `lexgraph load corpus` uses.

sudo apt-get install dict-gcide wordnet-base
python scripts/build_starter.py
"""

import csv
import gzip
import pickle
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from lexgraph.analysis.corpus_change import measure_corpus
from lexgraph.loaders.inputs import as_input
from lexgraph.loaders.tokens import tokenise_corpus
from lexgraph.loaders.training import divide
from lexgraph.model.choices import TrainingSettings
from lexgraph.model.corpus import Document
from lexgraph.model.running_text import tokenise
from lexgraph.model.spaces import Space

GCIDE = Path("/usr/share/dictd/gcide.dict.dz")
WORDNET = Path("/usr/share/wordnet")
STARTER = Path(__file__).parents[1] / "lexgraph" / "starter"
SETTINGS = TrainingSettings(window=10, dimensions=200, min_count=3, vocabulary=50_000)
WORDS = 3_200
FEELING_FILE = "12"
"""WordNet's lexicographer file of nouns for feelings."""
EMOTIONS = """adoration agony amusement arousal attraction bliss cheerfulness contempt delight ecstasy
    ferocity frenzy insult isolation modesty neglect rapture rejection shock suffering thrill triumph"""
BIRDS = """albatross bat blackbird bluebird buzzard canary cardinal chicken crane crow cuckoo dove duck
    eagle emu falcon finch flamingo goldfinch goose gull hawk hen heron hummingbird jay lark magpie
    nightingale oriole ostrich owl parakeet parrot partridge peacock pelican penguin pheasant pigeon quail
    raven robin sandpiper sparrow starling stork swallow swan swift thrush titmouse turkey vulture
    woodpecker wren"""
# Words of the dictionaries' own apparatus, and the commonest function words, which crowd out real neighbours.
IGNORED = frozenset(
    tokenise("""a an and are as at be by for from in is it its of on or that the to was which with esp etc cf
    syn see obs also called usually especially something someone pl imp pr vb adv fr zool bot""")
)

Passages = Iterator[tuple[int, list[str]]]


def content(text: str) -> list[str]:
    return [word for word in tokenise(text) if len(word) > 1 and word not in IGNORED]


def webster() -> Passages:
    """Each paragraph tagged as Webster's, after its headword, less markup, etymology and authors' names."""
    with gzip.open(GCIDE, "rt", encoding="latin-1") as file:
        text = file.read()
    for entry in re.split(r"\n\n(?=\S)", text):
        headword, found, body = entry.partition(" \\")
        if not found or "\n" in headword:
            continue
        parts = re.split(r"\[([^\[\]\n]*(?:Webster|WordNet|PJC|Century)[^\[\]\n]*)\]", "\\" + body)
        for paragraph, source in zip(parts[::2], parts[1::2], strict=False):
            if source == "1913 Webster":
                # Accents are written in brackets inside words, as in Zo["o]l.
                paragraph = re.sub(r"\[\W(\w)\]|\[(ae|oe)\]", r"\1\2", paragraph)
                for markup in (r"\\[^\\]*\\", r"\[[^\[\]]*\]", r"\[[^\[\]]*\]", r"\([^()]*\.\)", r"--[A-Z].*"):
                    paragraph = re.sub(markup, " ", paragraph)
                is_quotation = paragraph.lstrip("\n").startswith(" " * 9)
                yield 1890, content(paragraph if is_quotation else f"{headword} {paragraph}")


def synsets() -> Iterator[tuple[str, list[str], str]]:
    """The lexicographer file, the words and the gloss of each of WordNet's synsets."""
    for part in ("noun", "verb", "adj", "adv"):
        for line in (WORDNET / f"data.{part}").read_text().splitlines():
            if not line.startswith(" "):
                head, _, gloss = line.partition("|")
                fields = head.split()
                words = fields[4 : 4 + 2 * int(fields[3], 16) : 2]
                yield fields[1], [re.sub(r"\(.*", "", word).replace("_", " ") for word in words], gloss


def glosses() -> Passages:
    for _, words, gloss in synsets():
        yield 1990, content(" ".join([*words, gloss]))


def chosen_words(spaces: list[Space]) -> set[str]:
    """The sense histories' words with their neighbours, feelings and birds, then the commonest words."""
    with (STARTER / "senses.csv").open(encoding="utf-8") as file:
        headwords = {row["word"] for row in csv.DictReader(file)}
    shared = set.intersection(*(set(space.words) for space in spaces))
    feelings = {word for file, words, _ in synsets() if file == FEELING_FILE for word in words}
    chosen = headwords | set(f"{EMOTIONS} {BIRDS}".split()) | feelings
    for space in spaces:
        for word in headwords & space.index.keys():
            nearest = np.argsort(-space.vectors @ space.vectors[space.index[word]])[:26]
            chosen.update(space.words[row] for row in nearest)
    chosen &= {word for space in spaces for word in space.words}
    rest = sorted(shared - chosen, key=lambda word: (-min(space.frequencies[word] for space in spaces), word))
    return chosen | set(rest[: WORDS - len(chosen)])


def main() -> None:
    passages = chain(webster(), glosses())
    documents = (Document("", year, [" ".join(words)], STARTER) for year, words in passages)
    with TemporaryDirectory() as folder:
        corpus = tokenise_corpus(documents, Path(folder), by_line=True)
        spaces = measure_corpus(corpus, divide(as_input(STARTER), corpus, [], 10, SETTINGS), SETTINGS, test=False)
    chosen = chosen_words(spaces)
    sgns = STARTER / "vectors" / "sgns"
    sgns.mkdir(parents=True, exist_ok=True)
    frequencies: dict[str, dict[int, float]] = {}
    for space in spaces:
        words = [word for word in space.words if word in chosen]
        vectors = space.vectors[[space.index[word] for word in words]]
        np.save(sgns / f"{space.decade}-w.npy", vectors.astype(np.float16))
        (sgns / f"{space.decade}-vocab.pkl").write_bytes(pickle.dumps(words, protocol=2))
        for word in words:
            frequencies.setdefault(word, {})[space.decade] = space.frequencies[word]
        print(f"{space.decade}: {len(words):,} words")
    (sgns.parent / "freqs.pkl").write_bytes(pickle.dumps(frequencies, protocol=2))


if __name__ == "__main__":
    main()
