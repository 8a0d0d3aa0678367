"""The simulation of Ramiro et al. (2018, Fig. 2): which model links random points in the plane most cheaply."""

from functools import partial

import numpy as np
import pandas as pd

from lexgraph.analysis.chaining_statistics import tally_cheapest
from lexgraph.analysis.models import TIE
from lexgraph.analysis.paths import likeliest_paths, random_points, simulated_costs
from lexgraph.model.choices import MODELS
from lexgraph.places import AnyPath
from lexgraph.progress import track
from lexgraph.topics.studies.chaining_conclusion import PAPER
from lexgraph.topics.studies.chaining_figures import draw_simulated_paths, draw_tally
from lexgraph.topics.studies.study import Finding, Study, StudyAnswer, Verdict, verdict_lines

SIZES = (5, 10, 15, 20, 25, 30)
PAPERS_POINTS = 15


def run_simulation(points: int, trials: int, paths: int, seed: int, output: AnyPath | None, force: bool) -> StudyAnswer:
    """Run `study_simulation`."""
    parameters = {"points": points, "trials": trials, "paths": paths, "seed": seed}
    note = "The points are drawn afresh, so only the pattern should agree."
    study = Study("Five models of sense extension in a simulated space", (), parameters, PAPER, data_note=note)
    study.check_folder(output, force, "costs", "paths", "cheapest", "tally")
    _add_example(study, points, seed)
    _add_tally(study, trials, paths, seed)
    study.conclusion = _conclusion(study.tables["tally"].to_frame(), trials * len(SIZES))
    return study.finish("cheapest", output, force)


def _conclusion(tally: pd.DataFrame, spaces: int) -> list[str]:
    cheapest = tally.groupby(["path", "model"])["cheapest"].sum()
    findings = []
    for path, claim in (
        ("likeliest", "chaining's likeliest path costs least"),
        ("expected", "the paths drawn from chaining cost least on average"),
    ):
        verdict = Verdict.HOLDS if cheapest[path].idxmax() == "chaining" else Verdict.OPPOSITE
        evidence = f"least or tied in {cheapest[path, 'chaining']:,} of {spaces:,} spaces"
        findings.append(Finding(claim, verdict, evidence))
    best = cheapest.groupby("model").sum().idxmax()
    agreement = "As in" if best == "chaining" else "Against"
    return [
        f"{agreement} the paper, {best} is most often the cheapest way to link random points.",
        *verdict_lines(findings),
        "Chaining's likeliest path is the minimum spanning tree, so its low cost follows from its definition, and "
        f"is no evidence about words. The paper draws one space of {PAPERS_POINTS} points; these are drawn afresh.",
    ]


def _add_example(study: Study, count: int, seed: int) -> None:
    points = random_points(count, np.random.default_rng(seed))
    paths = likeliest_paths(points)
    study.section(
        "One space",
        f"{count} random points in the unit square stand for a word’s senses. From the one at the bottom "
        "right, each model always takes its likeliest next point. A path’s cost is its summed Euclidean "
        "distance.",
    )
    study.figure(
        "paths",
        "Each model’s path, numbered in order (the paper’s Fig. 2). An exemplar step costs the mean "
        "distance to all earlier points, and is drawn from their centre.",
        partial(draw_simulated_paths, points, paths),
        (8.0, 5.9),
    )
    costs = pd.DataFrame({"model": MODELS, "cost": [path.cost.sum() for path in paths]})
    study.table("costs", "Cost of each model’s path", costs)
    steps = [
        (model, step, point, *points[point], parent, cost)
        for model, path in zip(MODELS, paths, strict=True)
        for step, (point, parent, cost) in enumerate(
            [(0, None, None), *zip(*(row[0].tolist() for row in path), strict=True)]
        )
    ]
    frame = pd.DataFrame(steps, columns=["model", "step", "point", "x", "y", "parent", "cost"])
    study.table("paths", "Each step", frame.astype({"parent": "Int64"}), max_rows=5)
    cheapest = costs["model"][costs["cost"] <= costs["cost"].min() + TIE]
    study.compare("Cheapest path in one space", ", ".join(cheapest), "chaining", comparable=count == PAPERS_POINTS)


def _add_tally(study: Study, trials: int, paths: int, seed: int) -> None:
    rows = []
    for size in track(SIZES, "Simulating"):
        random = np.random.default_rng([seed, size])
        both = np.array([simulated_costs(size, random, paths) for _ in range(trials)])
        for path, costs in zip(("likeliest", "expected"), both.swapaxes(0, 1), strict=True):
            rows += [(path, size, *row) for row in zip(MODELS, *tally_cheapest(costs), strict=True)]
    tally = pd.DataFrame(rows, columns=["path", "points", "model", "mean_cost", "cheapest", "alone", "share"])
    study.section(
        "Many spaces",
        f"{trials:,} spaces of each size. Chaining’s likeliest path is the minimum spanning tree, which "
        f"another model can only equal. A model’s expected cost is the mean of {paths} paths drawn from it.",
    )
    study.figure(
        "tally", "Each model’s mean cost, and how often it is the cheapest.", partial(draw_tally, tally), (7.2, 5.2)
    )
    wide = tally.pivot_table("cheapest", ["path", "points"], "model", "sum", sort=False).reset_index()
    study.table(
        "cheapest",
        f"Simulated spaces, of {trials:,}, in which each model is the cheapest",
        wide.sort_values(["path", "points"], ascending=[False, True]),
        ["Models that tie for the lowest cost each count."],
    )
    study.table("tally", "The tally in full", tally, ["alone: cheapest with no tie."], max_rows=5)
    study.compare("Cheapest most often, over all sizes", tally.groupby("model")["cheapest"].sum().idxmax(), "chaining")
