"""Words with labelled links: ChainNet's, made by people, and twenty of the thesaurus's, model-labelled."""

import argparse
import csv
import random
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from wordnet_files import Synset, read_noun_index, read_synsets

from lexgraph.analysis.parents import Candidates
from lexgraph.loaders.hte import read_hte
from lexgraph.model.senses import Sense
from lexgraph.model.spaces import Mask

FEWEST_CANDIDATES = 3
"""With fewer, the oldest sense is nearly always the parent, so such links are neither fitted nor scored."""


class Word(NamedTuple):
    senses: list[Sense]
    parents: dict[int, list[int]]
    """By a sense's row, the rows of the parents that count as right. ChainNet gives one."""
    held_out: bool
    """Whether it takes no part in fitting."""


def thesaurus_words(sheets: Path) -> list[Word]:
    """The words of `thesaurus_links.csv`, whose rows are those of Ramiro et al.'s sheets."""
    words: dict[str, Word] = {}
    senses = read_hte(sheets).senses
    with Path(__file__).with_name("thesaurus_links.csv").open(encoding="utf-8") as file:
        for link in csv.DictReader(file):
            word = words.setdefault(link["word"], Word(senses[link["word"]], {}, link["part"] == "test"))
            word.parents[int(link["row"])] = [int(row) for row in link["parent_rows"].split()]
    return list(words.values())


def chainnet_words(wordnet: Path, chainnet: Path) -> list[Word]:
    """With glosses for names and hypernyms for codes, and as yet no dates. A fixed quarter is held out."""
    synsets, index = read_synsets(wordnet), read_noun_index(wordnet)
    keys = {
        f"{lemma}%1:{synset.file:02}:{number:02}::": key
        for key, synset in synsets.items()
        for lemma, number in synset.lemmas
        if key.startswith("n")
    }
    links: dict[str, dict[int, list[int]]] = defaultdict(dict)
    with (chainnet / "edges.tsv").open(encoding="utf-8") as file:
        for edge in csv.DictReader(file, delimiter="\t"):
            ends = edge["to_sense_id"], edge["from_sense_id"]
            # ChainNet adds and splits a few senses, which have no gloss in WordNet.
            if all(end in keys for end in ends):
                lemma = ends[0].partition("%")[0]
                child, parent = (index[lemma].index(keys[end]) + 1 for end in ends)
                links[lemma][child] = [parent]
    numbers = {key: number for number, key in enumerate(synsets, 1)}
    words = []
    for lemma, parents in links.items():
        senses = []
        for row, key in enumerate(index[lemma], 1):
            code = ".".join(str(numbers[above]) for above in _hypernyms(key, synsets)[1:])
            senses.append(Sense(lemma.replace("_", " "), synsets[key].gloss, lemma, code, "", 0, None, row))
        words.append(Word(senses, parents, zlib.crc32(senses[0].word.encode()) % 4 == 0))
    return words


def _hypernyms(key: str, synsets: dict[str, Synset]) -> list[str]:
    """The path from `entity` to a synset, by its first hypernym."""
    above = next((other for symbol, other in synsets[key].pointers if symbol.startswith("@")), None)
    return [*_hypernyms(above, synsets), key] if above else [key]


def dated(word: Word, seed: int) -> Word:
    """Give each sense a year: the roots in WordNet's order, then the rest at random, each after its parent."""
    chance = random.Random(f"{word.senses[0].word} {seed}")
    rows = [sense.row for sense in word.senses if sense.row not in word.parents]
    while ready := [row for row, (parent,) in word.parents.items() if parent in rows and row not in rows]:
        rows.append(chance.choice(ready))
    by_row = {sense.row: sense for sense in word.senses}
    senses = [by_row[row]._replace(date=f"{year}–", first=year) for year, row in enumerate(rows, 1500)]
    return word._replace(senses=senses)


def questions(word: Word, candidates: Candidates) -> Iterator[tuple[int, Mask, Mask]]:
    """For each sense to be fitted or scored: its place, which senses precede it, and which of those are right."""
    rows = [sense.row for sense in candidates.senses]
    for place, earlier in enumerate(candidates.precede(slice(len(rows)))):
        if rows[place] in word.parents and earlier.sum() >= FEWEST_CANDIDATES:
            yield place, earlier, np.isin(rows, word.parents[rows[place]])[earlier]


def folders_given(description: str | None) -> dict[str, Path]:
    """The three folders that a script's command line names."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("wordnet", type=Path, help="the folder of WordNet 3.0's data.noun")
    parser.add_argument("chainnet", type=Path, help="the folder of ChainNet's edges.tsv")
    parser.add_argument("sheets", type=Path, help="the folder of the Historical Thesaurus's sheets")
    return vars(parser.parse_args())
