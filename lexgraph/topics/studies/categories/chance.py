"""The part of a study that sets its main correlation against those of random categories."""

from functools import partial

import pandas as pd

from lexgraph.analysis.category_measures import random_categories
from lexgraph.analysis.regression import FEWEST_TO_FIT, TooLittleError
from lexgraph.progress import say
from lexgraph.topics.studies.categories import figures
from lexgraph.topics.studies.categories.design import Design
from lexgraph.topics.studies.categories.findings import Findings
from lexgraph.topics.studies.categories.measures import Measures
from lexgraph.topics.studies.verdicts import decimal


def draw_random_categories(findings: Findings, measures: Measures, seed: int) -> None:
    study, design = findings.study, measures.design
    if not (found := findings.correlations.get(design.main_correlation)):
        return
    typicality = measures.words[design.focus].dropna()
    ratings = list(typicality) if design.focus == "rating" else None
    first, last = map(measures.space, measures.span)
    say("Drawing random categories...")
    try:
        drawn = random_categories(first, last, list(typicality.index), measures.k, measures.tags, seed, ratings)
    except TooLittleError as reason:
        study.leave_out("The test against random categories", f"{str(reason).capitalize()}.")
        return
    findings.random_categories, findings.p_matched = drawn, drawn.p(found.r)


def show_random_categories(findings: Findings, design: Design) -> None:
    study, drawn = findings.study, findings.random_categories
    if drawn is None:
        return
    found = findings.correlations[design.main_correlation]
    ours, theirs = (" and ".join(map(decimal, pair)) for pair in (drawn.target, drawn.cohesions.mean(axis=0)))
    text = (
        "In most clusters of words the central ones change less, so r is tested against "
        f"{len(drawn.words)} random clusters of {found.n:,} other words, chosen to be as tight as this category. "
        f"Its words' mean cosines in {design.start} and {design.end} are {ours}; theirs average {theirs}."
    )
    if design.focus == "rating":
        text += " A cluster's words take the category's ratings, rank for rank of nearness to the centre."
    study.section("Against random categories", text)
    if found.n >= FEWEST_TO_FIT:
        caption = "The correlation of typicality with rate of change in the random categories, and in this one."
        draw = partial(figures.against_random, drawn.correlations, found.r, drawn.p(found.r))
        study.figure("random-categories", caption, draw, (6.4, 3.2))
    table = pd.DataFrame({
        "r": drawn.correlations,
        f"cosine_{design.start}": drawn.cohesions[:, 0],
        f"cosine_{design.end}": drawn.cohesions[:, 1],
        "words": drawn.words,
    })  # fmt: skip
    study.table("random-categories", "The random categories, the best matched first", table, max_rows=5)
