"""Read WordNet 3.0's data files."""

from pathlib import Path
from typing import NamedTuple

PARTS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}


class Synset(NamedTuple):
    file: int
    """The lexicographer's file, a broad class such as artefacts or feelings."""
    lemmas: list[tuple[str, int]]
    """Each with the number that tells its senses in one file apart."""
    pointers: list[tuple[str, str]]
    """The symbol of each relation, and its synset's key."""
    gloss: str
    """The definition, then any examples in quotation marks."""


def read_synsets(folder: Path) -> dict[str, Synset]:
    """Every synset, by a key such as `n00001740`."""
    synsets = {}
    for part, letter in PARTS.items():
        for line in (folder / f"data.{part}").read_text("utf-8").splitlines():
            if line.startswith(" "):
                continue
            head, _, gloss = line.partition(" | ")
            offset, file, _, count, *rest = head.split()
            end = 2 * int(count, 16)
            lemmas = [(rest[at].lower().partition("(")[0], int(rest[at + 1], 16)) for at in range(0, end, 2)]
            starts = range(end + 1, end + 1 + 4 * int(rest[end]), 4)
            pointers = [(rest[at], rest[at + 2].replace("s", "a") + rest[at + 1]) for at in starts]
            synsets[letter + offset] = Synset(int(file), lemmas, pointers, gloss.strip())
    return synsets


def read_noun_index(folder: Path) -> dict[str, list[str]]:
    """Each noun's synsets, in WordNet's order of senses."""
    lines = (line.split() for line in (folder / "index.noun").read_text("utf-8").splitlines() if line[0] != " ")
    return {fields[0]: [f"n{offset}" for offset in fields[-int(fields[2]) :]] for fields in lines}
