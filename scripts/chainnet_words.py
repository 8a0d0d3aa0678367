"""ChainNet's words as dated senses, with the parents that people gave them."""

import csv
import random
import zlib
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from wordnet_files import Synset, read_noun_index, read_synsets

from lexgraph.model.senses import Sense

FEWEST_CANDIDATES = 3
"""With fewer, the oldest sense is nearly always the parent, so such links are neither fitted nor scored."""


class Word(NamedTuple):
    senses: list[Sense]
    """In WordNet's order, with its glosses for names and its hypernyms for codes. They have no dates yet."""
    parents: dict[int, int]
    """The row of each sense's parent, by its own row."""

    @property
    def held_out(self) -> bool:
        """A fixed quarter of the words take no part in fitting."""
        return zlib.crc32(self.senses[0].word.encode()) % 4 == 0


ORDERS: dict[str, Callable[[list[int], random.Random], int]] = {
    "random": lambda ready, chance: chance.choice(ready),
    "WordNet's": lambda ready, _: min(ready),
    "depth first": lambda ready, _: ready[-1],
    "breadth first": lambda ready, _: ready[0],
}
"""Ways to pick the next sense from those whose parent has arisen, which are listed as they became ready."""


def read_words(wordnet: Path, chainnet: Path) -> list[Word]:
    synsets, index = read_synsets(wordnet), read_noun_index(wordnet)
    keys = {
        f"{lemma}%1:{synset.file:02}:{number:02}::": key
        for key, synset in synsets.items()
        for lemma, number in synset.lemmas
        if key.startswith("n")
    }
    links: dict[str, dict[int, int]] = defaultdict(dict)
    with (chainnet / "edges.tsv").open(encoding="utf-8") as file:
        for edge in csv.DictReader(file, delimiter="\t"):
            ends = edge["to_sense_id"], edge["from_sense_id"]
            # ChainNet adds and splits a few senses, which have no gloss in WordNet.
            if all(end in keys for end in ends):
                lemma = ends[0].partition("%")[0]
                child, parent = (index[lemma].index(keys[end]) + 1 for end in ends)
                links[lemma][child] = parent
    numbers = {key: number for number, key in enumerate(synsets, 1)}
    words = []
    for lemma, parents in links.items():
        senses = []
        for row, key in enumerate(index[lemma], 1):
            code = ".".join(str(numbers[above]) for above in _hypernyms(key, synsets)[1:])
            senses.append(Sense(lemma.replace("_", " "), synsets[key].gloss, lemma, code, "", 0, None, row))
        words.append(Word(senses, parents))
    return words


def _hypernyms(key: str, synsets: dict[str, Synset]) -> list[str]:
    """The path from `entity` to a synset, by its first hypernym."""
    above = next((other for symbol, other in synsets[key].pointers if symbol.startswith("@")), None)
    return [*_hypernyms(above, synsets), key] if above else [key]


def dated(word: Word, order: str, seed: int) -> list[Sense]:
    """The senses with a year each: the roots first, in WordNet's order, and every other after its parent."""
    chance = random.Random(f"{word.senses[0].word} {seed}")
    roots = [sense.row for sense in word.senses if sense.row not in word.parents]
    rows: list[int] = []
    ready: list[int] = []
    while roots or ready:
        row = roots.pop(0) if roots else ORDERS[order](ready, chance)
        rows.append(row)
        children = [child for child, parent in word.parents.items() if parent == row]
        ready = [other for other in ready if other != row] + chance.sample(children, len(children))
    by_row = {sense.row: sense for sense in word.senses}
    return [by_row[row]._replace(date=f"{year}–", first=year) for year, row in enumerate(rows, 1500)]
