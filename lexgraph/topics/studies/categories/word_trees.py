"""A category's words as WordNet ranks them, from the root at the left."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import partial
from typing import TYPE_CHECKING

import pandas as pd

from lexgraph.analysis.category_measures import Rung
from lexgraph.output.figures import GREY, INK
from lexgraph.topics.studies.categories.figures import is_signed, short
from lexgraph.topics.studies.study import Study

if TYPE_CHECKING:
    from matplotlib.figure import Figure


_MOST_WORDS = 200
_LINE_INCHES = 0.145

Children = dict[str | None, list[str]]


def add_trees(study: Study, rungs: Mapping[str, Rung], valence: pd.Series, root: str) -> None:
    """A tree for the words of positive valence and one for the rest, or one for all unless valence is signed."""
    if not rungs:
        return
    below_root = {word for word, rung in rungs.items() if rung.depth > 1}
    if is_signed(valence):
        positive = below_root & set(valence.index[valence > 0])
        trees = {
            "wordnet-positive": ("words of positive valence", positive),
            "wordnet-negative": ("other words", below_root - positive),
        }
    else:
        trees = {"wordnet": ("words", below_root)}
    for name, (which, words) in trees.items():
        if len(words) > _MOST_WORDS:
            study.leave_out(f"The tree of the {which}", f"It would have more than {_MOST_WORDS} of them.")
        elif words:
            children = _children(words, rungs)
            leaves = len(words - children.keys())
            caption = f"The {which} under {root} in WordNet."
            if len(trees) > 1:
                caption += " Grey words belong to the other tree."
            study.figure(
                name,
                caption,
                partial(_tree, children, words, root.partition(".n.")[0]),
                (max(4.5, 1.3 * max(rungs[word].depth for word in words)), 0.9 + _LINE_INCHES * leaves),
            )
    table = pd.DataFrame([(word, *rung) for word, rung in rungs.items()], columns=["word", *Rung._fields])
    study.table("wordnet", "Depths in WordNet", table, max_rows=5)


def _children(words: Collection[str], rungs: Mapping[str, Rung]) -> Children:
    below: dict[str | None, set[str]] = defaultdict(set)
    for word in words:
        at: str | None = word
        while at is not None:
            below[rungs[at].parent].add(at)
            at = rungs[at].parent
    return {parent: sorted(listed) for parent, listed in below.items()}


def _tree(children: Children, own: Collection[str], root: str, figure: "Figure") -> None:
    axes = figure.subplots()
    lines = deepest = 0

    def place(word: str | None, depth: int) -> float:
        nonlocal lines, deepest
        deepest = max(deepest, depth)
        rows = [place(child, depth + 1) for child in children.get(word, ())]
        if rows:
            row, fork = (rows[0] + rows[-1]) / 2, depth + 0.9
            axes.hlines([row, *rows], [depth, *[fork] * len(rows)], [fork, *[depth + 1] * len(rows)], GREY, lw=0.6)
            axes.vlines(fork, rows[0], rows[-1], GREY, lw=0.6)
        else:
            row = lines = lines + 1
        colour = INK if word is None or word in own else "#8c959f"
        backing = {"facecolor": "white", "edgecolor": "none", "pad": 0.8}
        axes.text(depth, row, short(word or root), va="center", size=7.5, color=colour, bbox=backing)
        return row

    place(None, 1)
    axes.set(xlim=(0.9, deepest + 0.9), ylim=(lines + 1, 0), yticks=[], xticks=range(1, deepest + 1), xlabel="Depth")
    axes.spines["left"].set_visible(False)
