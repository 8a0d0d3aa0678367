"""Two words of a category through the decades, as the paper follows awe and disgust."""

from functools import partial

import numpy as np
import pandas as pd

from lexgraph.analysis.alignment import align
from lexgraph.analysis.change import rate_of_change
from lexgraph.analysis.regression import FEWEST_TO_FIT
from lexgraph.errors import LexgraphError
from lexgraph.queries.usages import neighbours_of, usages_of
from lexgraph.topics.studies.categories.figures import is_signed, two_words
from lexgraph.topics.studies.categories.measures import Measures, spellings
from lexgraph.topics.studies.study import Study

_LANDMARKS = 12


def follow_pair(study: Study, measures: Measures, pair: tuple[str, str]) -> None:
    what = f"{pair[0]} against {pair[1]} over time"
    spelt = spellings(pair, measures.words.index)
    if lacking := [word for word in pair if word not in spelt]:
        study.leave_out(what, f"The study has no rate for {' or '.join(lacking)}. --pair WORD WORD names others.")
        return
    if len(measures.words) < FEWEST_TO_FIT:
        study.leave_out(what, f"Prototypicality and principal components need {FEWEST_TO_FIT} words.")
        return
    words = list(dict.fromkeys(spelt.values()))
    try:
        places = _places(measures, words)
    except LexgraphError as error:
        study.leave_out(what, str(error))
        return
    series = _series(measures, words)
    start, end = measures.span
    signed = is_signed(measures.listed["valence"])
    signs = " (+ and − give the sign of valence)" if signed else ""
    study.section(what)
    study.figure(
        "pair",
        f"Left: each word's prototypicality, frequency and rate of change since {start}. Right: the two "
        f"among the most typical members{signs}, on the first two principal components, "
        f"with {start} aligned to {end} by Procrustes. A ring marks a word's place in {start}.",
        partial(two_words, series, places, signed),
        (7.4, 6.2),
    )
    study.table("pair", "The two words by decade", series)
    study.table("pair-map", "Places on the principal components", places, max_rows=6)


def _series(measures: Measures, words: list[str]) -> pd.DataFrame:
    """Two words' neighbours come cheaper from the graph than whole decades would."""
    snapshot, vectors, (start, end) = measures.snapshot, measures.vectors, measures.span
    decades = [decade for decade in vectors.decades if start <= decade <= end]
    estimates = {decade: measures.estimates(decade, measures.listed.index) for decade in decades}
    rows = []
    for word in words:
        usages, first = usages_of(snapshot, vectors, word), measures.neighbours(start)[word][: measures.k]
        for decade in decades:
            if not (usage := usages.get(decade)):
                rows.append((word, decade, np.nan, np.nan, np.nan))
                continue
            if decade in measures.span:
                near = measures.neighbours(decade)[word][: measures.k]
            else:
                near = [each.word for each in neighbours_of(snapshot, vectors, usage, measures.k, measures.tags)]
            rate = rate_of_change(first, near) if near else np.nan
            rows.append((word, decade, estimates[decade][word], usage.frequency or np.nan, rate))
    return pd.DataFrame(rows, columns=["word", "decade", "prototypicality", "frequency", "rate"])


def _places(measures: Measures, words: list[str]) -> pd.DataFrame:
    ranked = measures.words.sort_values(["rating", "prototypicality"], ascending=False)
    shown = [*words, *ranked.index.drop(words)[:_LANDMARKS]]
    first, last = map(measures.space, measures.span)
    spaces = (align(first, last), last)
    points = np.concatenate([space.vectors[[space.index[word] for word in shown]] for space in spaces])
    points = points - points.mean(axis=0)
    axes = np.linalg.svd(points, full_matrices=False)[2]
    if len(axes) < 2:
        raise LexgraphError("Vectors of one dimension have no second principal component.")
    return pd.DataFrame({
        "word": shown * 2,
        "decade": np.repeat(measures.span, len(shown)),
        "valence": np.tile(ranked["valence"][shown], 2),
        "component_1": points @ axes[0],
        "component_2": points @ axes[1],
    })  # fmt: skip
